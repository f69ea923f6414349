import { type Mesh, mergeMeshes } from "../../src/geometry/mesh.ts";
import type { Vec3 } from "../../src/geometry/transform.ts";
import type { ObjectMesh, Scene } from "../../src/pipeline/scene.ts";
import { tinyScene } from "../../src/testing/tiny-scene.ts";
import { PAINT } from "./colours.ts";

const SIDE = 32;

/** A textured mat between a far wall and a near one, which the first view sees from +x. */
export function paintedScene(): Scene {
  const scene = tinyScene();
  const quarters = [PAINT.topLeft, PAINT.topRight, PAINT.bottomLeft, PAINT.bottomLeft];
  const texels = Array.from({ length: SIDE * SIDE }, (_, i) => [
    ...quarters[Number(i % SIDE >= SIDE / 2) + 2 * Number(i >= (SIDE * SIDE) / 2)],
    255,
  ]);
  const mat = {
    ...quad([-0.4, 0.1, 0.4], [0.8, 0, 0], [0, 0, -0.8], [255, 255, 255]),
    texture: {
      uvs: Float32Array.of(0, 0, 0, 1, 1, 1, 1, 0),
      width: SIDE,
      height: SIDE,
      texels: Uint8Array.from(texels.flat()),
    },
  };
  const walls = mergeMeshes([
    quad([-0.6, 0, 1], [0, 0, -2], [0, 1, 0], PAINT.farWall),
    quad([0.8, 0, -1], [0, 0, 2], [0, 2, 0], PAINT.nearWall),
    // The back of something that hangs on the near wall, which culling alone would leave in the way.
    quad([0.75, 0.1, 1], [0, 0, -2], [0, 2, 0], PAINT.nearWall),
  ]);
  return {
    ...scene,
    survey: {
      ...scene.survey,
      points: {
        positions: Float32Array.of(-0.4, 0, -0.4, 0.4, 0, 0.4, 0.6, 0, 0),
        colors: Uint8Array.of(0, 0, 0, 0, 0, 0, ...PAINT.point),
        ids: Uint16Array.of(300, 300, 0),
      },
      room: {
        floor: scene.survey.room.floor,
        walls: [
          { normal: [1, 0, 0], offset: 0.6 },
          { normal: [-1, 0, 0], offset: 0.8 },
        ],
      },
    },
    objects: [{ ...scene.objects[1], mesh: allMeasured(mat) }],
    shell: allMeasured(walls),
  };
}

export function allMeasured(mesh: Mesh): ObjectMesh {
  return { ...mesh, measured: new Uint8Array(mesh.positions.length / 3).fill(1) };
}

/** It faces along `a` x `b`. */
export function quad(corner: Vec3, a: Vec3, b: Vec3, colour: Vec3): Mesh {
  const at = (s: number, t: number): Vec3 => corner.map((value, k) => value + s * a[k] + t * b[k]);
  return {
    positions: Float32Array.of(...at(0, 0), ...at(1, 0), ...at(1, 1), ...at(0, 1)),
    colors: Uint8Array.of(...colour, ...colour, ...colour, ...colour),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
}
