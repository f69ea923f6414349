import { digestOf } from "../flow/digest.ts";
import type { Scope } from "../gpu/scope.ts";
import type { Grid } from "../volume/grid.ts";
import type { RecordedShape } from "./generate-object.ts";
import type { Selected } from "./select-objects.ts";
import { type Settings, samplingOf } from "./settings.ts";

/** A generated shape as plain data. */
export interface StoredShape extends Omit<RecordedShape, "field" | "gaussians"> {
  grid: Grid;
  distances: Float32Array;
  colors: Uint32Array;
}

/** Shapes that earlier runs generated with a converted pack, so that an interrupted run goes on at the next object. */
export interface FinishedShapes {
  get(key: string): Promise<StoredShape | undefined>;
  set(key: string, shape: StoredShape): Promise<void>;
}

/** A hash of all that a converted pack's shape depends on: the pack, the sampling, and what its views show. */
export async function shapeKey(
  { subject: { stack, id }, views }: Selected,
  pack: string,
  settings: Settings,
): Promise<string> {
  const parts: unknown[] = [pack, id, samplingOf(settings)];
  for (const frame of [views.anchor, ...views.helpers]) {
    const { camera, depth, color, ids } = await stack.read(frame);
    // Other objects' masks may change without changing this one.
    const pixels = [depth, color, ids.map((own) => Number(own === id))] as BufferSource[];
    parts.push(frame, camera, stack.photos.scale, ...(await Promise.all(pixels.map(digestOf))));
  }
  return digestOf(JSON.stringify(parts));
}

export async function toStored(
  { gpu }: Scope,
  { field, gaussians: _, ...rest }: RecordedShape,
): Promise<StoredShape> {
  const distances = new Float32Array(await gpu.read(field.distances));
  return { ...rest, grid: field.grid, distances, colors: new Uint32Array(await gpu.read(field.colors)) };
}

export function fromStored(scope: Scope, { grid, distances, colors, ...rest }: StoredShape): RecordedShape {
  return { ...rest, field: { grid, distances: scope.upload(distances), colors: scope.upload(colors) } };
}
