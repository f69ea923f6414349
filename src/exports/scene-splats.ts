import { max } from "d3-array";
import { placedGaussians } from "../flow/placed-gaussians.ts";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { surfaceArea } from "../geometry/sample-surface.ts";
import { similarityMatrix } from "../geometry/transform.ts";
import { plyChunks } from "../io/ply.ts";
import { harmonicCount, movedSplats, type SplatColumns } from "../io/splat-ply.ts";
import { splatColumns, standardColumns } from "../io/write-splat-ply.ts";
import { writeSpz } from "../io/write-spz.ts";
import type { Asset } from "../pipeline/open-assets.ts";
import type { Scene, SceneObject } from "../pipeline/scene.ts";
import { surfaceGaussians } from "../splat/surface-gaussians.ts";
import type { Pause } from "./export-scene.ts";
import { keyOf } from "./formats.ts";
import { placedSplats } from "./placed-assets.ts";

const SPACING_METRES = 0.008;
/** In spacings. Without the blur a viewer shows gaps between splats, and without the limit a scattered patch is a streak. */
const [BLUR, WIDEST] = [0.55, 1.1];
const [FEWEST, MOST, MOST_IN_ROOM] = [5000, 30_000, 100_000];
/** Half a turn about x. 3D Gaussian Splatting's PLY has COLMAP's axes, and viewers turn it over. */
const TO_Y_DOWN = { rotation: [1, 0, 0, 0], scale: 1, translation: [0, 0, 0] };

/** Each object's splats and the room's, by key, in the scene frame and with the same properties. */
export async function sceneSplats(
  { objects, shell }: Scene,
  assets: readonly Asset[],
  pause: Pause,
): Promise<Map<string, SplatColumns>> {
  const lists = new Map<string, SplatColumns>();
  for (const object of objects) {
    lists.set(keyOf(object), placedSplats(object, assets) ?? splatsOf(object));
    await pause(lists.size / (objects.length + 1));
  }
  if (shell) lists.set("room", onSurface(shell, MOST_IN_ROOM));
  if (![...lists.values()].some((columns) => columns.get("x")?.length))
    throw new RangeError("There is nothing to make splats of.");
  const perChannel = max(lists.values(), harmonicCount) ?? 0;
  return new Map([...lists].map(([key, columns]) => [key, standardColumns(columns, perChannel)]));
}

/** Its comments tell whose the rows are, in order. */
export function splatPly(lists: Map<string, SplatColumns>): Iterable<Uint8Array> {
  return plyChunks(
    [...lists.values()].map((columns) => movedSplats(columns, TO_Y_DOWN)),
    [
      "Roomwright: metres, +Y down",
      ...[...lists].map(([key, columns]) => `${key} has ${columns.get("x")?.length} rows`),
    ],
  );
}

export function splatSpz(lists: Map<string, SplatColumns>): Promise<Uint8Array> {
  return writeSpz([...lists.values()]);
}

function splatsOf({ mesh, sceneFromObject, gaussians }: SceneObject): SplatColumns {
  if (gaussians) return splatColumns(placedGaussians(gaussians, sceneFromObject));
  return onSurface(transformMesh(mesh, similarityMatrix(sceneFromObject)), MOST);
}

function onSurface(mesh: Mesh, most: number): SplatColumns {
  const area = surfaceArea(mesh);
  const count = Math.min(Math.max(Math.round(area / SPACING_METRES ** 2), FEWEST), most);
  if (area === 0) return splatColumns([]);
  const { gaussians, spacing } = surfaceGaussians(mesh, count, new Random(0), { onSurface: true });
  for (const { scale } of gaussians)
    for (const axis of [0, 1])
      scale[axis] = Math.min(Math.hypot(scale[axis], BLUR * spacing), WIDEST * spacing);
  return splatColumns(gaussians);
}
