import { type Mesh, transformMesh } from "../../src/geometry/mesh.ts";
import { Random } from "../../src/geometry/random.ts";
import { mat4 } from "../../src/geometry/transform.ts";
import { writeSplatPly } from "../../src/io/write-splat-ply.ts";
import { surfaceGaussians } from "../../src/splat/surface-gaussians.ts";
import { RED_OVER_BLUE } from "../../src/testing/model-files.ts";
import { FIXTURES, SPLAT_COUNT } from "./fixtures.ts";

/** The object as a user might bring it, by path: splats a little out of place, and an OBJ in millimetres with Z up. */
export function ownModels(mesh: Mesh): Record<string, Uint8Array | string> {
  const nudged = transformMesh(mesh, mat4.rotateY(mat4.translation([0.2, 0.1, -0.1]), 0.3));
  const { positions, indices } = transformMesh(mesh, mat4.uniformScale(mat4.rotationX(Math.PI / 2), 1000));
  const triples = (values: ArrayLike<number>): number[][] =>
    Array.from({ length: values.length / 3 }, (_, i) => [0, 1, 2].map((k) => values[i * 3 + k]));
  const [obj, mtl, png] = FIXTURES.obj;
  return {
    [FIXTURES.splats]: writeSplatPly(surfaceGaussians(nudged, SPLAT_COUNT, new Random(0)).gaussians),
    [obj]: [
      "mtllib mine.mtl\nusemtl paint\nvt 0.5 0.25",
      ...triples(positions).map((point) => `v ${point.join(" ")}`),
      ...triples(indices).map((face) => `f ${face.map((index) => `${index + 1}/1`).join(" ")}`),
    ].join("\n"),
    [mtl]: "newmtl paint\nKd 1 1 1\nmap_Kd paint.png\n",
    [png]: RED_OVER_BLUE,
  };
}
