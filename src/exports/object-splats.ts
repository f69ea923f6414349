import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { placedGaussians } from "../flow/placed-gaussians.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { surfaceArea } from "../geometry/sample-surface.ts";
import { similarityMatrix } from "../geometry/transform.ts";
import { writeSplatPly } from "../io/write-splat-ply.ts";
import { ZIP_OPTIONS } from "../io/zip-options.ts";
import type { SceneObject } from "../pipeline/scene.ts";
import { surfaceGaussians } from "../splat/surface-gaussians.ts";

const SPACING_METRES = 0.008;
const [FEWEST, MOST] = [5000, 30_000];

/** A zip with `object-<id>.ply` for each object: flat Gaussians where it stands in the scene, in metres and +Y up. */
export async function objectsToSplatZip(objects: readonly SceneObject[]): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), ZIP_OPTIONS);
  for (const object of objects)
    await zip.add(`object-${object.id}.ply`, new Uint8ArrayReader(objectToSplatPly(object)));
  return zip.close();
}

function objectToSplatPly({ id, mesh, sceneFromObject, gaussians }: SceneObject): Uint8Array {
  if (gaussians) return writeSplatPly(placedGaussians(gaussians, sceneFromObject));
  const placed = transformMesh(mesh, similarityMatrix(sceneFromObject));
  const count = Math.min(Math.max(Math.round(surfaceArea(placed) / SPACING_METRES ** 2), FEWEST), MOST);
  return writeSplatPly(surfaceGaussians(placed, count, new Random(id)).gaussians);
}
