import { BlobWriter, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { ZIP_OPTIONS } from "../../io/zip-options.ts";

/** A zip of the files that `write` adds. Images are stored as they are. */
export async function zipFiles(
  write: (
    add: (path: string, bytes: Uint8Array | ReadableStream<Uint8Array>) => Promise<void>,
  ) => Promise<void>,
): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter("application/zip"), ZIP_OPTIONS);
  await write(async (path, bytes) => {
    await zip.add(
      path,
      bytes instanceof Uint8Array ? new Uint8ArrayReader(bytes) : bytes,
      /\.(png|jpg|webp)$/.test(path) ? { level: 0 } : {},
    );
  });
  return zip.close();
}
