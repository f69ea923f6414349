import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "..");
const SOURCE_FOLDERS = ["src", "shaders", "public/pack"];
const SOURCE_FILES = ["scripts/build-samples.ts", "scripts/finish-sample.ts", "package.json"];
/** What cannot change a result. */
const UNRELATED = /^src\/(studio|testing|experiments|exports|exploration|mapping|planning)\/|\.test\.ts$/;

export const SAMPLES_CACHE = join(ROOT, ".cache/samples");

/** Where the samples that today's sources would compute are kept, so that no site gets stale ones. */
export function builtSamplesFolder(): string {
  const paths = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(ROOT, join(parentPath, name)).replaceAll("\\", "/")),
  );
  const hash = createHash("sha256");
  for (const path of [...paths.filter((path) => !UNRELATED.test(path)).sort(), ...SOURCE_FILES])
    hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  return join(SAMPLES_CACHE, hash.digest("hex").slice(0, 16));
}
