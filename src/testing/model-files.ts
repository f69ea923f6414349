import { encode } from "fast-png";
import type { ReadFile } from "../io/model.ts";

export type ModelFiles = Record<string, string | Uint8Array>;

/** Two texels: red above blue. */
export const RED_OVER_BLUE = encode({
  width: 1,
  height: 2,
  channels: 3,
  data: Uint8Array.of(255, 0, 0, 0, 0, 255),
});

export function readerOf(files: ModelFiles): ReadFile {
  return async (path) => {
    const file = files[path];
    if (file === undefined) throw new Error(`${path} is missing`);
    return typeof file === "string" ? new TextEncoder().encode(file) : file;
  };
}

/** A text PLY from the lines of its header and of its body. */
export function textPly(header: string[], rows: string[]): string {
  return ["ply", "format ascii 1.0", ...header, "end_header", ...rows, ""].join("\r\n");
}
