import { expect, test } from "vitest";
import { nodeRuntime } from "../../cli/node-runtime.ts";
import { gpu } from "../../testing/gpu.ts";
import { readPackFile } from "../../testing/pack.ts";
import { loadPack } from "./load-pack.ts";

const text = (value) => new TextEncoder().encode(value);

test.each([
  ["a newer manifest", "pack.json", text('{"version": 2}'), /pack\.json.*version 1/],
  ["a page in the manifest's place", "pack.json", text("<!doctype html>"), /pack\.json cannot be used/],
  [
    "a cut-off graph",
    "shape-flow.onnx",
    (await readPackFile("shape-flow.onnx")).subarray(0, 999),
    /shape-flow\.onnx cannot be used/,
  ],
])("%s is refused by name", async (_, file, bytes, message) => {
  const read = async (name) => (name === file ? bytes : readPackFile(name));
  await expect(loadPack(read, await nodeRuntime(gpu))).rejects.toThrow(message);
});
