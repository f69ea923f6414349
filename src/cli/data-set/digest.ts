import { createHash } from "node:crypto";

/** Of plain data, Maps included. */
export function digest(...parts: unknown[]): string {
  const hash = createHash("sha256");
  for (const part of parts) {
    hash.update(
      part instanceof Uint8Array
        ? part
        : JSON.stringify([part], (_, value) => (value instanceof Map ? [...value] : value)),
    );
  }
  return hash.digest("hex").slice(0, 32);
}
