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

/** What a run reads. It holds handles, not contents, so it is cheap to keep and to send to a worker. */
export type Source = Picked | typeof SAMPLE;

export const SAMPLE = { name: "Sample room" } as const;
