import { expect, test } from "vitest";
import { greyPng, nativeFiles, openFiles, summarise, zipOf } from "../testing/capture-files.ts";
import { packed, u32, u64 } from "../testing/room-files/binary.ts";
import { poseList, scanNetStream } from "../testing/room-files/data-sets.ts";
import { testRoom } from "../testing/room-files/test-room.ts";
import { colmapDense } from "../testing/room-files/tools.ts";
import { fileTreeOf } from "./file-tree.ts";
import { MAX_FILES, MAX_FRAMES } from "./limits.ts";

const room = testRoom(8);
const read = async (files) => summarise(await openFiles(files));

// None of the frames is valid, so the count must have come first.
test.each([
  ["a manifest", { "transforms.json": JSON.stringify({ frames: Array(MAX_FRAMES + 1).fill(0) }) }],
  ["a list", { ...poseList(room), "poses.txt": "x\n".repeat(MAX_FRAMES + 1) }],
  ["a binary model", { ...colmapDense(room), "sparse/images.bin": packed(u64(MAX_FRAMES + 1)) }],
  ["a stream", { "a.sens": packed(scanNetStream(room)["scene0000_00.sens"].slice(0, 302), u64(2 ** 40)) }],
])("too many frames in %s are refused before one is read", (_, files) =>
  expect(read(files)).rejects.toThrow(/the limit is 54000/),
);

test("too many files are refused before one is opened", async () => {
  await expect(fileTreeOf("home", Array(MAX_FILES + 1))).rejects.toThrow(/home holds more than 200000 files/);
});

test("an image that is too large is refused from its header", async () => {
  const png = Buffer.from(greyPng(1));
  png.writeUInt32BE(9000, 16);
  png.writeUInt32BE(9000, 20);
  for (const path of ["images/0.png", "depth/0.png"]) {
    await expect(read({ ...nativeFiles(1), [path]: png })).rejects.toThrow(/9000x9000; the limit is 64 mega/);
  }
});

test("too many objects are refused at the first mask", () => {
  const files = {
    ...nativeFiles(1, {}, () => ({ instance_file_path: "ids.png" })),
    "ids.png": greyPng((x, y) => x + 32 * y, 16, 32, 24),
  };
  return expect(read(files)).rejects.toThrow(/ids\.png holds 767 different ids; the limit is 512/);
});

/** A zip of one file, whose directory claims another size for it. */
async function claiming(path, size) {
  const zip = Buffer.from(await zipOf({ [path]: new Uint8Array(2 ** 20) }));
  zip.set(packed(u32(size)), zip.lastIndexOf("PK\x01\x02") + 24);
  return { "scan.zip": zip };
}

test.each([
  ["transforms.json", 2 ** 30, /transforms\.json, unpacked, has 1024 MiB; the limit is 500 MiB/],
  ["a.sens", 2 ** 31, /has 2048 MiB; the limit is 2000 MiB\. Unpack the zip/],
  ["transforms.json", 100, /transforms\.json cannot be read \(.*size/],
])("%s in a zip that claims %i bytes is refused", async (path, size, message) =>
  expect(read(await claiming(path, size))).rejects.toThrow(message),
);
