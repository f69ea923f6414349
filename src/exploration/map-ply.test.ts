import { max, mean, median, range } from "d3-array";
import { GaussianSplatPLYLoader } from "three/addons/loaders/GaussianSplatPLYLoader.js";
import { expect, test } from "vitest";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4 } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { gpu } from "../testing/gpu.ts";
import { camerasAround, FLOOR, rendered } from "../testing/scenes.ts";
import { captureOfStack } from "../testing/stack-capture.ts";
import { mapPly } from "./exploration-files.ts";
import { mapCapture } from "./map-capture.ts";
import { DEFAULT_EXPLORE_SETTINGS } from "./settings.ts";

test("the map of a capture whose up is +Z opens upright, and in its colours, in three's splat loader", async () => {
  const zUp = mat4.rotationX(Math.PI / 2);
  const cameras = camerasAround([0, 0.8, 1.6, 2.4], 64).map((camera) => ({
    ...camera,
    worldFromCamera: mat4.multiply(zUp, camera.worldFromCamera),
  }));
  const meshes = [FLOOR.mesh, box([0.5, 0.6, 0.5], [0, 0, 0], [220, 20, 20])];
  const stack = rendered(
    cameras,
    meshes.map((mesh) => ({ mesh: transformMesh(mesh, zUp), id: 0 })),
  );
  const settings = { ...DEFAULT_EXPLORE_SETTINGS, replays: 0 };
  const bytes = mapPly(await mapCapture(await captureOfStack(stack, false), { gpu, settings }));

  const { position, color, covariance } = new GaussianSplatPLYLoader().parse(bytes.slice().buffer).attributes;
  const [red, grey] = [true, false].map((wanted) =>
    range(position.count).filter((i) => color.getX(i) > 3 * color.getY(i) === wanted),
  );
  expect(median(grey, (i) => Math.abs(position.getY(i)))).toBeLessThan(0.01);
  expect(max(red, (i) => position.getY(i))).toBeCloseTo(0.6, 1);
  // The floor's Gaussians lie flat on it: their variance is least in y.
  const [xx, yy, zz] = [0, 3, 5].map((entry) => mean(grey, (i) => covariance.getComponent(i, entry)));
  expect(yy).toBeLessThan(Math.min(xx, zz) / 2);
});
