import type { Exploration, Moment, Progress } from "../../../exploration/exploration.ts";
import type { ExploreSettings } from "../../../exploration/settings.ts";
import type { RgbdImage } from "../../../frames/rgbd.ts";
import type { Mat4 } from "../../../geometry/transform.ts";
import type { AssessedGraph } from "../../../structure/plane-graph/plane-graph.ts";
import type { Picked, Source } from "../../engine/source.ts";

/** What is explored: a procedural room by its number, a world's file, or a recorded capture. */
export type Place = { name: string } & (
  | { room: number }
  | { world: Picked; path: string }
  | { capture: Source }
);

export interface ExploreRequest {
  place: Place;
  settings: ExploreSettings;
  /** Of a world's file. */
  metresPerUnit: number;
  /** Of a capture: whether to keep some frames from the map, and score it by them. */
  holdOut: boolean;
}

/** A run as the page shows it. */
export interface Live extends Pick<Moment, "frame" | "fraction" | "phase" | "camera" | "plan" | "bounds"> {
  /** Whether the agent has stopped, and the map is being polished. */
  polishing: boolean;
  color?: RgbdImage["color"];
  trajectory: Mat4[];
  progress: readonly Progress[];
  gaussians: Float32Array;
  graph: AssessedGraph;
}

/** What has changed since the last one. The first has every field. `trajectory` holds only the new poses. */
export type Snapshot = Partial<Live> & Pick<Live, "trajectory">;

/** The recording may take a gigabyte, so it stays in the worker. */
export type Outcome = Omit<Exploration, "recording">;

export type SavedFile = "map" | "planes" | "report" | "capture";
