import { Box3, Matrix4, Vector3 } from "three/webgpu";
import { cameraPosition } from "../../geometry/camera.ts";
import { similarityMatrix } from "../../geometry/transform.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { ShownObject } from "../state/preview.ts";

/** The share of the points at each end of an axis that may be strays. */
const STRAYS = 0.005;
const MAX_SAMPLES = 10_000;

/** The objects and the cameras that looked at them, or all the points where there is no object. */
export function sceneBounds(survey: Survey): Box3 {
  const objects = pointBounds(survey, (id) => id !== 0);
  const box = objects.isEmpty() ? pointBounds(survey, () => true) : objects;
  for (const { camera } of survey.views) box.expandByPoint(new Vector3(...cameraPosition(camera)));
  return box.expandByScalar(0.05);
}

/** An object's mesh, or its points while it has none. The box is empty where it has neither. */
export function objectBounds(survey: Survey, id: number, object?: ShownObject): Box3 {
  if (!object?.mesh || !object.sceneFromObject) return pointBounds(survey, (other) => other === id);
  const matrix = new Matrix4().fromArray(similarityMatrix(object.sceneFromObject));
  return new Box3().setFromArray(object.mesh.positions).applyMatrix4(matrix);
}

function pointBounds({ points: { positions, ids } }: Survey, wanted: (id: number) => boolean): Box3 {
  const all: number[] = [];
  for (let i = 0; i < ids.length; i++) if (wanted(ids[i])) all.push(i);
  const stride = Math.ceil(all.length / MAX_SAMPLES);
  const sample = all.filter((_, i) => i % stride === 0);
  const box = new Box3();
  const cut = Math.floor(sample.length * STRAYS);
  for (let axis = 0; axis < 3 && sample.length > 0; axis++) {
    const sorted = Float32Array.from(sample, (i) => positions[i * 3 + axis]).sort();
    box.min.setComponent(axis, sorted[cut]);
    box.max.setComponent(axis, sorted[sorted.length - 1 - cut]);
  }
  return box;
}
