import type { ImportOptions } from "../../capture/check/import-options.ts";
import type { DepthModelKey } from "../../depth/depth-models.ts";
import type { Corrections } from "../../segmentation/corrections.ts";

/** A file and its path inside what the user dropped or picked. */
export interface PickedFile {
  path: string;
  file: File;
}

/** What the user gave: a folder, a zip or loose files. */
export interface Picked {
  name: string;
  files: PickedFile[];
  /** Whether several files or folders were given side by side. */
  loose?: boolean;
}

/** `ImportOptions`, with the files themselves in place of their names. */
export interface SourceOptions extends Omit<ImportOptions, "masks" | "depthModel"> {
  masks?: Picked;
  depthModel?: DepthModelKey | Picked;
}

/** What a run reads. It holds handles, not contents, so it is cheap to keep and to send to a worker. */
export type Source = (Picked | typeof SAMPLE) & { options?: SourceOptions; corrections?: Corrections };

export const SAMPLE = { name: "Sample room" } as const;
