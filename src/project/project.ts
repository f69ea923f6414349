import type { AlignedScene } from "../pipeline/align.ts";
import type { Asset } from "../pipeline/open-assets.ts";
import type { Scene } from "../pipeline/scene.ts";
import type { Corrections } from "../segmentation/corrections.ts";

/** One of the user's own models, as its file gave it, and what was noticed there. */
export type ProjectModel = Asset & { notes: string[] };

/** A run that generated its objects, or one that placed `models`. */
export type ProjectRun = ((Scene & { models?: undefined }) | (AlignedScene & { models: ProjectModel[] })) & {
  /** The masks that it ran on, where the user corrected them. */
  corrections?: Corrections;
};

/** All the work on one capture, without its frames. Runs may share any of their parts. */
export interface Project {
  runs: ProjectRun[];
  /** The position of the run on view. */
  shown: number;
  /** The masks as the user left them, which no run may have used yet. */
  corrections?: Corrections;
  /** The models that were given for the capture, placed or not, and the capture's names to assign them by. */
  given?: { models: ProjectModel[]; instanceNames: Record<number, string> };
}

/** The project cannot be opened or saved. The message says why. */
export class ProjectError extends Error {
  override name = "ProjectError";
}
