import { greatest, mean, range } from "d3-array";
import { fromAxes, type Quat, quat, type Vec3, vec3 } from "../../geometry/transform.ts";

const STEPS = 8;
const MAX_NORMALS = 512;
const GUESSES = 12;
/** The higher, the less a slanted or rounded face has to say. */
const SHARPNESS = 40;
/** Normals that point every way score a quarter of this. Under it, a shape has no axes of its own. */
const MIN_SQUARENESS = 0.25;
/** Axes far from the file's must be this much squarer than those near them. */
const MIN_GAIN = 1.2;
/** In radians. A model that is this nearly square to its file's axes was built on them. */
const SNAP = 0.02;

/** The turn that lays x, y and z along the directions that a shape's faces mostly have. */
export function naturalAxes(packed: Float32Array): Quat {
  const stride = 3 * Math.ceil(packed.length / 3 / MAX_NORMALS);
  const normals = range(0, packed.length, stride).map((i) => [packed[i], packed[i + 1], packed[i + 2]]);
  const squareness = (axes: Quat): number =>
    mean(alongAxes(normals, axes), (normal) => Math.max(...normal.map(Math.abs)) ** SHARPNESS) ?? 0;
  const guesses = range(GUESSES).flatMap((i) => {
    const first = normals[Math.floor((i / GUESSES) * normals.length)];
    const second = normals.find((normal) => vec3.length(vec3.cross(first, normal)) > 0.99);
    if (!second) return [];
    const third = vec3.normalize(vec3.cross(first, second));
    return [quat.fromMat(fromAxes(first, vec3.cross(third, first), third))];
  });
  const [near, guess] = [settled(normals, quat.identity()), greatest(guesses, squareness)];
  const axes = guess && squareness(guess) > MIN_GAIN * squareness(near) ? settled(normals, guess) : near;
  return squareness(axes) < MIN_SQUARENESS || Math.abs(axes[3]) > Math.cos(SNAP / 2) ? quat.identity() : axes;
}

function alongAxes(normals: Vec3[], axes: Quat): Vec3[] {
  const inverse = quat.conjugate(axes);
  return normals.map((normal) => vec3.transformQuat(normal, inverse));
}

/** Turns each axis toward the normals that are nearest to it, ever more choosily. */
function settled(normals: Vec3[], start: Quat): Quat {
  let axes = start;
  for (let step = 1; step <= STEPS; step++) {
    const [torque, stiffness] = [
      [0, 0, 0],
      [1e-9, 1e-9, 1e-9],
    ];
    for (const normal of alongAxes(normals, axes)) {
      const sizes = normal.map(Math.abs);
      const axis = sizes.indexOf(Math.max(...sizes));
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      const weight = sizes[axis] ** (SHARPNESS * step);
      torque[next] -= weight * normal[axis] * normal[last];
      torque[last] += weight * normal[axis] * normal[next];
      stiffness[next] += weight;
      stiffness[last] += weight;
    }
    axes = quat.normalize(quat.multiply(axes, [...torque.map((value, k) => value / stiffness[k] / 2), 1]));
  }
  return axes;
}
