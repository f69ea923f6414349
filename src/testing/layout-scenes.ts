import type { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import {
  quat,
  type Similarity,
  similarityMatrix,
  transformPoints,
  type Vec3,
  vec3,
} from "../geometry/transform.ts";
import { LAYOUT_PRESETS, type LayoutSettings } from "../layout/layout-settings.ts";
import type { LayoutOptions } from "../layout/placement.ts";
import { FURNITURE } from "../procedural/furniture.ts";
import { box } from "../procedural/parts.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { FLOOR, FLOOR_PLANE, rendered } from "./scenes.ts";

interface Thing {
  id: number;
  mesh: Mesh;
  sceneFromObject: Similarity;
}

export const GREY = [150, 150, 150];
export const chair = { id: 3, mesh: FURNITURE.chair(new Random(1)), sceneFromObject: pose([-0.6, 0, 0], 20) };
export const crate = {
  id: 700,
  mesh: box([0.6, 0.7, 0.4], [0, 0, 0], GREY),
  sceneFromObject: pose([0.5, 0, 0]),
};

export function pose(translation: Vec3, degrees = 0, scale = 1): Similarity {
  return { rotation: quat.fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180), scale, translation };
}

export function moved(thing: Thing, sceneFromObject: Similarity): Thing {
  return { ...thing, sceneFromObject };
}

/** Six frames of the things on a floor, from an arc of so many degrees about +Z. */
export function film(things: Thing[], degrees = 300): FrameStack {
  const cameras = [0, 1, 2, 3, 4, 5].map((i) => {
    const angle = ((i / 5 - 0.5) * degrees * Math.PI) / 180;
    const eye = [2.2 * Math.sin(angle), 1.1 + 0.4 * (i % 2), 2.2 * Math.cos(angle)];
    return { ...lensWithFieldOfView(200, 150, 60), cx: 92, worldFromCamera: lookAt(eye, [0, 0.4, 0]) };
  });
  const placed = things.map(({ id, mesh, sceneFromObject }) => ({
    id,
    mesh: transformMesh(mesh, similarityMatrix(sceneFromObject)),
  }));
  return rendered(cameras, [FLOOR, ...placed]);
}

export async function layoutOptions(
  stack: FrameStack,
  things: Thing[],
  settings?: Partial<LayoutSettings>,
): Promise<LayoutOptions> {
  const sightings = await findSightings(stack);
  const objects = things.map((thing) => {
    const unseen = { id: thing.id, views: [], measuredShare: 0, points: new Float32Array() };
    return { ...thing, sighting: sightings.find(({ id }) => id === thing.id) ?? unseen };
  });
  return {
    stack,
    room: { floor: FLOOR_PLANE, walls: [] },
    objects,
    settings: { ...LAYOUT_PRESETS.best, seed: 0, ...settings },
  };
}

/** The mean distance of the vertices from their true places, in millimetres. */
export function error({ mesh, sceneFromObject }: Thing, found: Similarity): number {
  const [a, b] = [sceneFromObject, found].map((at) => transformPoints(mesh.positions, similarityMatrix(at)));
  let sum = 0;
  for (let i = 0; i < a.length; i += 3) sum += vec3.distance(a.subarray(i), b.subarray(i));
  return (3000 * sum) / a.length;
}
