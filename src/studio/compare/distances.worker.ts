import { expose } from "comlink";
import { openObjects } from "../../experiments/evaluate.ts";
import type { PlacedObjects } from "../../experiments/placed-objects.ts";
import { mergeMeshes } from "../../geometry/mesh.ts";
import type { Mat4 } from "../../geometry/transform.ts";
import { treeOf } from "../../geometry/triangle-tree.ts";
import { paintDistances } from "../../inspection/compare/paint-distances.ts";
import type { Painting, Placed } from "../../inspection/compare/painting.ts";
import { decodeImage } from "../engine/decode-image.ts";

/** It needs no frames and no GPU, so it serves a project in any browser. */
const api = {
  openTruth: (file: File): Promise<PlacedObjects> =>
    openObjects(file.name, async () => new Uint8Array(await file.arrayBuffer()), decodeImage),

  paint(objects: Placed[], reference: PlacedObjects, captureFromScene: Mat4, limit: number): Painting[] {
    const tree = treeOf(mergeMeshes([...reference.values()].flat()));
    return objects.map((object) => paintDistances(object, tree, captureFromScene, limit));
  },
};

export type Distances = typeof api;
expose(api);
