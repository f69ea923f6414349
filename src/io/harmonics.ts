import { Matrix, solve } from "ml-matrix";
import { Random } from "../geometry/random.ts";
import { type Quat, quat, type Vec3, vec3 } from "../geometry/transform.ts";

/** The constant spherical harmonic. */
export const SH_DC = 0.28209479177387814;

/** The real harmonics of degrees 1 to 3, in the order and with the signs of 3D Gaussian Splatting. */
export function harmonicsAt([x, y, z]: Vec3): number[] {
  const norm = (over: number, under: number): number => Math.sqrt(over / under / Math.PI);
  const [xx, yy, zz] = [x * x, y * y, z * z];
  return [
    -norm(3, 4) * y,
    norm(3, 4) * z,
    -norm(3, 4) * x,
    norm(15, 4) * x * y,
    -norm(15, 4) * y * z,
    norm(5, 16) * (3 * zz - 1),
    -norm(15, 4) * x * z,
    norm(15, 16) * (xx - yy),
    -norm(35, 32) * y * (3 * xx - yy),
    norm(105, 4) * x * y * z,
    -norm(21, 32) * y * (5 * zz - 1),
    norm(7, 16) * z * (5 * zz - 3),
    -norm(21, 32) * x * (5 * zz - 1),
    norm(105, 16) * z * (xx - yy),
    -norm(35, 32) * x * (xx - 3 * yy),
  ];
}

/** The rows of the matrix that turns those coefficients with their splat. A degree keeps to itself, so a fit is exact. */
export function harmonicsRotation(rotation: Quat): number[][] {
  const random = new Random(0);
  const directions = Array.from({ length: 64 }, () =>
    vec3.normalize([random.normal(), random.normal(), random.normal()]),
  );
  const before = directions.map((direction) => vec3.transformQuat(direction, quat.conjugate(rotation)));
  return solve(new Matrix(directions.map(harmonicsAt)), new Matrix(before.map(harmonicsAt))).to2DArray();
}
