import type { Summary } from "../capture/check/summary.ts";
import type { FusionRecord } from "../flow/fusion-record.ts";
import type { FusionTrace } from "../flow/fusion-trace.ts";
import type { OwnGaussians } from "../flow/pack.ts";
import type { Camera } from "../geometry/camera.ts";
import type { Mat4, Similarity, Vec3 } from "../geometry/transform.ts";
import type { LayoutHistory, NamedStep } from "../layout/history.ts";
import type { Physics } from "../physics/physics.ts";
import type { Coverage } from "../selection/coverage.ts";
import type { Room } from "../structure/room.ts";
import type { ObjectMesh } from "../surface/object-mesh.ts";
import type { Settings } from "./settings.ts";
import type { Thumbnail } from "./thumbnails.ts";

export type { ObjectMesh };

export const STAGES = ["read", "structure", "select", "generate", "layout", "finish"] as const;
export type Stage = (typeof STAGES)[number];
export const ALIGN_STAGES: readonly Stage[] = ["read", "structure", "select", "layout"];

/** The capture as the scene frame sees it: metres, +Y up, and the floor at y = 0 where there is one. */
export interface Survey {
  name: string;
  format: string;
  sceneFromCapture: Mat4;
  /** The frames that the run used. `index` counts the capture's usable frames. */
  views: { index: number; name: string; camera: Camera; thumbnail?: Thumbnail }[];
  /** A sample of the measured points: x, y, z; sRGB; and the id of the object, or 0. */
  points: { positions: Float32Array; colors: Uint8Array; ids: Uint16Array };
  room: Room;
  notes: string[];
  /** Absent until the capture has been checked. */
  summary?: Summary;
}

/** An object and its chosen views (Eq. 2-3), as positions in `Survey.views`. */
export interface ObjectViews {
  id: number;
  /** Empty when the capture gives none. */
  name: string;
  anchor: number;
  helpers: number[];
  coverage?: Coverage;
}

export interface SceneObject extends ObjectViews {
  /** In the object's own frame, in metres. */
  mesh: ObjectMesh;
  sceneFromObject: Similarity;
  /** Where it was generated. */
  fusion?: FusionRecord;
  /** The scale that layout gave its generated shape, where the mesh has taken that up and the pose lacks it. */
  bakedScale?: number;
  /** Where its sampling has been replayed for the inspector. */
  trace?: FusionTrace;
  /** Where the run asked for them. */
  gaussians?: OwnGaussians;
  /** A digest of its sampling and its mesh, which runs that share the object have in common. */
  madeFrom?: string;
  /** What the user chose for simulators. */
  physics?: Physics;
  hidden?: boolean;
  /** Whether the user changed its pose, which then lasts as long as its mesh. */
  moved?: boolean;
  /** How it last snapped back from where the user had put it. */
  refit?: LayoutHistory;
  /** Whether layouts and later runs leave it as it is. */
  locked?: boolean;
}

/** The two ends of a length that the user measured. */
export type Ruler = [Vec3, Vec3];

export interface LeftOut {
  id: number;
  name: string;
  reason: string;
}

/** A finished run. It is plain data, so it crosses a worker boundary as it is. */
export interface Scene {
  survey: Survey;
  objects: SceneObject[];
  /** The floor, the walls and all else that is no object, in the scene frame. It is not closed. */
  shell?: ObjectMesh;
  leftOut: LeftOut[];
  /** The objects that the user took out, and may bring back. */
  deleted?: SceneObject[];
  /** Whether its run was interrupted, so that objects may be missing, unplaced or rough. */
  unfinished?: boolean;
  rulers?: Ruler[];
  /** Absent where no layout ran. */
  layout?: LayoutHistory;
  settings: Settings;
  adapter: string;
  seconds: Record<Stage, number>;
}

/** What a run tells its observer. The run still owns the arrays: copy them, do not transfer them. */
export type RunEvent =
  | { type: "progress"; stage: Stage; fraction: number }
  | { type: "survey"; survey: Survey }
  | { type: "selected"; object: ObjectViews }
  /** Sent when an object is generated, and again when its surface is finished. */
  | { type: "object"; object: SceneObject }
  | { type: "leftOut"; object: LeftOut }
  | ({ type: "layout" } & NamedStep);
