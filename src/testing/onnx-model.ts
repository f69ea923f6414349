/** A number is a varint, and the rest are length-delimited. */
type Value = number | string | number[];

export interface ModelParts {
  /** Each is an operator, its inputs, its output, and attributes that are whole numbers or lists of them. */
  nodes: [type: string, inputs: string[], output: string, attributes?: Record<string, number | number[]>][];
  /** Floats, unless named in `integers`. */
  inputs: string[];
  outputs: string[];
  integers?: string[];
  /** Floats that lie one after another in the file `location`. */
  external?: { location: string; tensors: Record<string, { dims: number[]; values: number[] }> };
}

const [FLOAT, INT64] = [1, 7];

/** An ONNX model of opset 17 with no shapes, and its file of weights. */
export function onnxModel({
  nodes,
  inputs,
  outputs,
  integers,
  external,
}: ModelParts): [Uint8Array, Uint8Array] {
  const typed = (name: string): number[] =>
    message([1, name], [2, message([1, message([1, integers?.includes(name) ? INT64 : FLOAT])])]);
  const attribute = ([name, value]: [string, number | number[]]): number[] =>
    typeof value === "number"
      ? message([1, name], [3, value], [20, 2])
      : message([1, name], ...repeated(8, value), [20, 7]);
  const floats: number[] = [];
  const weights = Object.entries(external?.tensors ?? {}).map(([name, { dims, values }]) => {
    const place = { location: external?.location, offset: 4 * floats.length, length: 4 * values.length };
    floats.push(...values);
    const entries = Object.entries(place).map(([key, value]) => message([1, key], [2, `${value}`]));
    return message(...repeated(1, dims), [2, FLOAT], [8, name], ...repeated(13, entries), [14, 1]);
  });
  const graph = message(
    ...repeated(
      1,
      nodes.map(([type, from, to, attributes = {}]) =>
        message(
          ...repeated(1, from),
          [2, to],
          [4, type],
          ...repeated(5, Object.entries(attributes).map(attribute)),
        ),
      ),
    ),
    [2, "graph"],
    ...repeated(5, weights),
    ...repeated(11, inputs.map(typed)),
    ...repeated(12, outputs.map(typed)),
  );
  return [
    Uint8Array.from(message([1, 8], [7, graph], [8, message([2, 17])])),
    new Uint8Array(Float32Array.from(floats).buffer),
  ];
}

function repeated(field: number, values: Value[]): [number, Value][] {
  return values.map((value) => [field, value]);
}

/** In Protocol Buffers. */
function message(...fields: [number, Value][]): number[] {
  const varint = (value: number): number[] =>
    value < 128 ? [value] : [128 | (value & 127), ...varint(value >> 7)];
  return fields.flatMap(([field, value]) => {
    if (typeof value === "number") return [...varint(field << 3), ...varint(value)];
    const bytes = typeof value === "string" ? [...new TextEncoder().encode(value)] : value;
    return [...varint((field << 3) | 2), ...varint(bytes.length), ...bytes];
  });
}
