import { readFile } from "node:fs/promises";
import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { saveSafetensors, saveTorch } from "../testing/checkpoint-files.ts";
import { temporaryFolder } from "../testing/temporary-folder.ts";
import { CheckpointError } from "./checkpoint.ts";
import { floatsOf, halvesOf } from "./number-types.ts";
import { openCheckpoint } from "./open-checkpoint.ts";

const at = await temporaryFolder();
const counting = (count) => () => Float32Array.from(range(count));
const plain = { weight: { shape: [2, 3], values: counting(6) }, scalar: { shape: [], values: counting(1) } };

async function saved(save, tensors, options) {
  await save(at("file"), tensors, options);
  return readFile(at("file"));
}

async function contentsOf(bytes) {
  const read = async (offset, length) => Uint8Array.from(bytes.subarray(offset, offset + length));
  const contents = {};
  for (const [name, tensor] of await openCheckpoint({ name: "model.bin", size: bytes.length, read }))
    contents[name] = [tensor.shape, [...(await tensor.read())]];
  return contents;
}

test.each([
  ["torch", saveTorch],
  [
    "torch, under state_dict and beside a trainer's notes",
    saveTorch,
    { under: "state_dict", extra: "U\x05epochK\x07sU\x02lr](G?\xf0\0\0\0\0\0\0Nes" },
  ],
  ["safetensors", saveSafetensors],
])("%s", async (_, save, options) => {
  expect(await contentsOf(await saved(save, plain, options))).toEqual({
    weight: [[2, 3], range(6)],
    scalar: [[], [0]],
  });
});

test("a view takes its own numbers from its storage", async () => {
  const values = counting(12);
  const views = {
    transposed: { shape: [3, 2], strides: [1, 3], values },
    sliced: { shape: [2, 2], strides: [4, 2], offset: 5, values },
    expanded: { shape: [2, 2], strides: [0, 1], offset: 10, values },
  };
  expect(
    Object.values(await contentsOf(await saved(saveTorch, views))).map(([, numbers]) => numbers),
  ).toEqual([
    [0, 3, 1, 4, 2, 5],
    [5, 7, 9, 11],
    [10, 11, 10, 11],
  ]);
});

const torch = await saved(saveTorch, plain);
const safetensors = await saved(saveSafetensors, plain);

test.each([
  [/asks to run builtins\.print/, await saved(saveTorch, plain, { extra: "Ncbuiltins\nprint\n)Rs" })],
  [/asks to run builtins\.print/, await saved(saveTorch, plain, { extra: "NU\x08builtinsU\x05print\x93s" })],
  [/operation 0x69/, await saved(saveTorch, plain, { extra: "(ibuiltins\nobject\n" })],
  [/weight runs past its storage/, await saved(saveTorch, { weight: { ...plain.weight, offset: 1 } })],
  [/cut off/, torch.subarray(0, torch.length - 200)],
  [/cut off/, safetensors.subarray(0, safetensors.length - 1)],
  [
    /damaged at saved\/data\/0/,
    Buffer.from(torch).fill(0, torch.indexOf("saved/data/0") - 30, torch.indexOf("saved/data/0")),
  ],
  [/Git LFS pointer/, Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:00")],
  [/server's answer/, Buffer.from("<!doctype html>")],
  [/empty/, Buffer.alloc(0)],
])("a file is refused by name: %s", async (reason, bytes) => {
  await expect(contentsOf(bytes)).rejects.toThrow(
    new RegExp(`^model\\.bin cannot be used: .*${reason.source}`),
  );
});

test("any changed byte gives tensors or a refusal, and no other error", async () => {
  const change = fc.asyncProperty(
    fc.constantFrom(torch, safetensors),
    fc.nat(),
    fc.nat(255),
    async (bytes, place, byte) => {
      const changed = Uint8Array.from(bytes).with(place % bytes.length, byte);
      await contentsOf(changed).catch((error) => expect(error).toBeInstanceOf(CheckpointError));
    },
  );
  await fc.assert(change, { seed: 1, numRuns: 500 });
});

test("every half survives the round trip, and other numbers go to the nearest, ties to even", () => {
  const finite = Uint16Array.from(range(2 ** 16).filter((bits) => (bits & 0x7c00) !== 0x7c00));
  const values = floatsOf(finite.buffer, "float16");
  expect([values[1], values[0x3c00], values[0x7bff]]).toEqual([2 ** -24, 1, 65504]);
  expect(halvesOf(values).every((bits, i) => bits === finite[i])).toBe(true);
  const between = (share) =>
    halvesOf(values.subarray(0, 0x7bff).map((low, i) => low + share * (values[i + 1] - low)));
  expect(between(0.49).every((bits, i) => bits === i)).toBe(true);
  expect(between(0.51).every((bits, i) => bits === i + 1)).toBe(true);
  expect(between(0.5).every((bits, i) => bits === i + (i % 2))).toBe(true);
  expect([...floatsOf(Uint16Array.of(0xc049).buffer, "bfloat16")]).toEqual([-3.140625]);
});
