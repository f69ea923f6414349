import { zipSync } from "fflate";
import { tinyCapture } from "../../e2e/support/tiny-capture.ts";
import { writeNative } from "../../src/capture/write-native.ts";
import { openGpu } from "../../src/cli/open-gpu.ts";

/** The browser tests' capture of one object, as a zip. */
export async function tinyZip(): Promise<Buffer> {
  const files: Record<string, Uint8Array> = {};
  await writeNative(tinyCapture(await openGpu()), async (path, bytes) => {
    files[path] = bytes;
  });
  return Buffer.from(zipSync(files));
}
