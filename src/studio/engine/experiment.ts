import type { Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import type { Source } from "./source.ts";

/** What to score. */
export type Task =
  /** A run's scene as it is; or with none, the capture run again without every fifth frame. */
  | { kind: "run"; scene?: Scene }
  /** Another method's meshes. */
  | { kind: "glb"; file: File }
  /** `tables` are keys of `ablations()`. */
  | { kind: "ablations"; tables: string[]; seeds: number };

export interface Experiment {
  task: Task;
  /** A project has none, so only its surfaces can be scored, and only against a truth. */
  source?: Source;
  settings: Settings;
  truth?: File;
  lpips?: File;
}

export interface ExperimentProgress {
  doing: string;
  /** Absent where there is no telling. */
  fraction?: number;
}
