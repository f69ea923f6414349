import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { writeNative } from "../../src/capture/write-native.ts";
import { openGpu } from "../../src/cli/open-gpu.ts";
import { FIXTURES } from "./fixtures.ts";
import { tinyCapture } from "./tiny-capture.ts";

const sound = new ZipWriter(new Uint8ArrayWriter());
const damaged = new ZipWriter(new Uint8ArrayWriter());

async function write(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
}

await writeNative(tinyCapture(await openGpu()), async (path, bytes) => {
  await write(join(FIXTURES.folder, path), bytes);
  await sound.add(path, new Uint8ArrayReader(bytes));
  await damaged.add(path, new Uint8ArrayReader(path.startsWith("images/") ? bytes.slice(0, 40) : bytes));
});
// More files than Chromium lists in one call.
for (let i = 0; i < 150; i++) await write(join(FIXTURES.folder, `depth/log-${i}.txt`), new Uint8Array());
await write(FIXTURES.zip, await sound.close());
await write(FIXTURES.damagedZip, await damaged.close());
