import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Gives paths in a folder that lasts as long as the test file. */
export async function temporaryFolder(): Promise<(...parts: string[]) => string> {
  const folder = await mkdtemp(join(tmpdir(), "roomwright "));
  afterAll(() => rm(folder, { recursive: true, force: true }));
  return (...parts) => join(folder, ...parts);
}
