import { join } from "node:path";

// The source and its build both lie two folders below the package's root.
const ROOT = join(import.meta.dirname, "../..");

export const BUILT_IN_PACK = join(ROOT, "public/pack");
export const BUILT_ENGINE = join(ROOT, "dist/lib");
export const BUILT_STUDIO = join(ROOT, "dist/studio");
