import type { ImportOptions } from "../../capture/check/import-options.ts";
import type { DepthModelKey } from "../../depth/depth-models.ts";
import type { SampleKey } from "../../procedural/samples/catalogue.ts";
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

/** A procedural room, whose frames are rendered whenever they are needed. */
export interface Sample {
  name: string;
  sample: SampleKey;
}

/** `ImportOptions`, with the files themselves in place of their names. */
export interface SourceOptions extends Omit<ImportOptions, "masks" | "depthModel"> {
  masks?: Picked;
  depthModel?: DepthModelKey | Picked;
}

/** What a run reads. It holds handles, not contents, so it is cheap to keep and to send to a worker. */
export type Source = (Picked | Sample) & { options?: SourceOptions; corrections?: Corrections };
