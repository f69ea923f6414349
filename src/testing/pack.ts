import { readFile } from "node:fs/promises";

export function readPackFile(name: string): Promise<Uint8Array> {
  return readFile(new URL(`../../public/pack/${name}`, import.meta.url));
}
