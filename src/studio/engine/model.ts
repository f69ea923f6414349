import type { AlignedScene } from "../../pipeline/align.ts";
import type { Asset } from "../../pipeline/open-assets.ts";
import type { Scene } from "../../pipeline/scene.ts";

/** One of the user's own objects, and what was noticed in its file. */
export interface Model extends Asset {
  notes: string[];
}

export interface OpenedModels {
  models: Model[];
  /** The capture's. */
  instanceNames: Record<number, string>;
}

/** A finished run: it generated its objects, or it placed `models`. */
export type Result = (Scene & { models?: undefined }) | (AlignedScene & { models: Model[] });

/** The user's files may be large, and neither a project nor a score has any use for them. */
export function withoutModels({ models: _models, ...scene }: Result): Scene {
  return scene;
}
