import { readFile } from "node:fs/promises";
import { CaptureError } from "../capture/capture.ts";

/** For the `catch` of anything that opens a path which the user gave. */
export function unreadable(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new CaptureError(`${path} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}.`);
  };
}

/** As editors and shells save it: UTF-8, or with a byte order mark also UTF-16. */
export async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch(unreadable(path));
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
