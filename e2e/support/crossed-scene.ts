import { range } from "d3-array";
import { lookAt } from "../../src/geometry/camera.ts";
import type { Mesh } from "../../src/geometry/mesh.ts";
import { Random } from "../../src/geometry/random.ts";
import { mat4, type Vec3 } from "../../src/geometry/transform.ts";
import type { Scene, SceneObject } from "../../src/pipeline/scene.ts";
import { packGaussians } from "../../src/splat/gaussians.ts";
import { surfaceGaussians } from "../../src/splat/surface-gaussians.ts";
import { tinyScene } from "../../src/testing/tiny-scene.ts";
import { CROSSED } from "./colours.ts";
import { allMeasured, quad } from "./painted-scene.ts";

/**
 * A ramp of splats that rises along x through two level planks, one of splats and one a mesh. Hundreds of
 * cameras look straight down on it.
 */
export function crossedScene(): Scene {
  const scene = tinyScene();
  const meshed = (id: number, name: string, mesh: Mesh): SceneObject => ({
    ...scene.objects[1],
    ...{ id, name, anchor: 200, helpers: [202] },
    mesh: allMeasured(mesh),
  });
  // Its mesh is white, so its colour on screen can only be its splats'.
  const splatted = (id: number, name: string, mesh: Mesh): SceneObject => ({
    ...meshed(id, name, { ...mesh, colors: mesh.colors.map(() => 255) }),
    gaussians: {
      packed: packGaussians(surfaceGaussians(mesh, 1500, new Random(id)).gaussians),
      objectFromOwn: mat4.identity(),
    },
  });
  const plank = (z: number, colour: Vec3): Mesh => quad([-0.5, 0.3, z], [0, 0, 0.3], [1, 0, 0], colour);
  const views = range(CROSSED.frames).map((index) => ({
    index,
    name: `frame ${index}`,
    camera: {
      ...CROSSED.lens,
      worldFromCamera: lookAt([index / 500, 2.3, 0], [index / 500, 0, 0], [0, 0, -1]),
    },
    thumbnail: { width: 1, height: 1, pixels: Uint8Array.of(...CROSSED.photo, 255) },
  }));
  return {
    ...scene,
    survey: { ...scene.survey, name: "crossed", views },
    objects: [
      splatted(1, "ramp", quad([-0.5, 0.1, -0.5], [0, 0, 1], [1, 0.4, 0], CROSSED.ramp)),
      splatted(2, "splat plank", plank(-0.4, CROSSED.splatPlank)),
      meshed(3, "mesh plank", plank(0.1, CROSSED.meshPlank)),
    ],
    shell: undefined,
  };
}
