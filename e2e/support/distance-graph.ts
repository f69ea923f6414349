/** An ONNX graph that takes the place of LPIPS weights: the Euclidean distance between two images. */
export function distanceGraph(): Uint8Array {
  // A length-delimited protobuf field, of fewer than 128 bytes.
  const field = (number: number, ...parts: string[]): string =>
    String.fromCharCode((number << 3) | 2, parts.join("").length) + parts.join("");
  const node = (type: string, inputs: string[], output: string): string =>
    field(1, ...inputs.map((input) => field(1, input)), field(2, output), field(4, type));
  const floats = (number: number, name: string): string =>
    field(number, field(1, name), field(2, field(1, "\x08\x01")));
  const graph = [node("Sub", ["a", "b"], "d"), node("ReduceL2", ["d"], "y"), field(2, "g")];
  const ends = [floats(11, "a"), floats(11, "b"), floats(12, "y")];
  return new TextEncoder().encode(`\x08\x08${field(7, ...graph, ...ends)}${field(8, "\x10\x11")}`);
}
