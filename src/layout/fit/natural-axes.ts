import { type Quat, quat, vec3 } from "../../geometry/transform.ts";

const STEPS = 16;
const MAX_NORMALS = 512;
/** The higher, the less a slanted or rounded face has to say. */
const SHARPNESS = 24;
/** In radians. A model that is this nearly square to its file's axes was built on them. */
const SNAP = 0.02;

/** The turn nearest to none that lays x, y and z along the directions that a shape's faces mostly have. */
export function naturalAxes(normals: Float32Array): Quat {
  const stride = 3 * Math.ceil(normals.length / 3 / MAX_NORMALS);
  let axes = quat.identity();
  for (let step = 0; step < STEPS; step++) {
    const inverse = quat.conjugate(axes);
    const [torque, stiffness] = [
      [0, 0, 0],
      [1e-9, 1e-9, 1e-9],
    ];
    for (let i = 0; i < normals.length; i += stride) {
      const normal = vec3.transformQuat([normals[i], normals[i + 1], normals[i + 2]], inverse);
      const sizes = normal.map(Math.abs);
      const axis = sizes.indexOf(Math.max(...sizes));
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      const weight = sizes[axis] ** (SHARPNESS * (1 + step));
      torque[next] -= weight * normal[axis] * normal[last];
      torque[last] += weight * normal[axis] * normal[next];
      stiffness[next] += weight;
      stiffness[last] += weight;
    }
    axes = quat.normalize(quat.multiply(axes, [...torque.map((value, k) => value / stiffness[k] / 2), 1]));
  }
  return quat.angle(axes, quat.identity()) < SNAP ? quat.identity() : axes;
}
