import type { RgbdImage } from "../frames/rgbd.ts";
import type { Box } from "../geometry/box.ts";
import type { Camera } from "../geometry/camera.ts";
import type { Mat4 } from "../geometry/transform.ts";
import type { GeometryFigures } from "../metrics/map-geometry.ts";
import type { ViewFigures } from "../metrics/map-views.ts";
import type { Nudge } from "../planning/motion.ts";
import type { NextScan } from "../planning/next-scans.ts";
import type { Plan } from "../planning/planner.ts";
import type { Phase } from "../planning/strategies.ts";
import type { AssessedGraph } from "../structure/plane-graph/plane-graph.ts";
import type { ExploreSettings } from "./settings.ts";

/** A finished map, as plain data. Everything in it is in the scene frame: metres, and +Y up. */
export interface Exploration {
  name: string;
  /** From the frame of the world's file, or of the capture. */
  sceneFromSource: Mat4;
  /** Packed as in `splat/gaussians.ts`. */
  gaussians: Float32Array;
  graph: AssessedGraph;
  /** A camera-to-world pose for each frame. */
  trajectory: Mat4[];
  /** What the agent recorded. A recorded capture has none. */
  recording?: Recording;
  /** For a recorded capture: the best first. */
  nextScans?: NextScan[];
  progress: Progress[];
  figures: Partial<Figures>;
  settings: ExploreSettings;
  adapter: string;
  seconds: Record<string, number>;
  notes: string[];
}

export interface Recording {
  keyframes: RgbdImage[];
  instanceNames: Record<number, string>;
}

/** Those of views are means over the novel views, or over a capture's held-out frames. */
export interface Figures extends GeometryFigures, ViewFigures {
  /** From 0 to 1. */
  coverage: number;
  /** The nearest that the agent came to a surface, in metres. */
  clearance: number;
}

/** A point of the plots. */
export interface Progress {
  /** The frames taken so far. */
  frames: number;
  gaussians: number;
  phase: Phase;
  /** The agent's own time so far, without the simulator's or the evaluation's. */
  seconds: number;
  coverage?: number;
  /** On a few of the novel views, or for a capture on its keyframes. */
  psnr?: number;
}

/** The state after a frame. It is valid until the observer's promise settles. */
export interface Moment {
  /** Counts from 0. While the map is polished at the end, it stays at the last. */
  frame: number;
  /** Of the whole run. */
  fraction: number;
  phase: Phase;
  camera: Camera;
  /** Absent for a recorded capture. */
  image?: RgbdImage;
  /** The same object until the agent plans again. */
  plan?: Plan;
  progress: readonly Progress[];
  /** Of the world, for framing the view. The agent is not told. */
  bounds: Box;
  graph(): AssessedGraph;
  gaussians(): Promise<Float32Array>;
}

/** The run waits for it, which is how to pause and step. It may take the controls for a frame, or end the run with its map. */
export type Observer = (moment: Moment) => Promise<Nudge | "finish" | undefined> | undefined;
