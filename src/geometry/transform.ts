import { mat4n, quatn, vec3n } from "wgpu-matrix";

// Plain arrays of doubles: they cross a worker boundary and JSON as they are.
/** @internal Its own types do not compile under `nodenext`, so the package's leave it out. */
export { mat4n as mat4, quatn as quat, vec3n as vec3 } from "wgpu-matrix";
export type Vec3 = number[];
/** x, y, z, w. */
export type Quat = number[];
/** Column-major, acting on column vectors. */
export type Mat4 = number[];

/** Eq. 12: a point p goes to scale * rotation * p + translation. */
export interface Similarity {
  rotation: Quat;
  scale: number;
  translation: Vec3;
}

export function similarityMatrix({ rotation, scale, translation }: Similarity): Mat4 {
  return mat4n.setTranslation(mat4n.uniformScale(mat4n.fromQuat(rotation), scale), translation);
}

/** The same motion as a matrix that only turns and moves. */
export function rigidSimilarity(rigid: Mat4): Similarity {
  return { rotation: quatn.fromMat(rigid), scale: 1, translation: mat4n.getTranslation(rigid) };
}

/** The matrix whose columns are three axes and an origin. */
export function fromAxes(x: Vec3, y: Vec3, z: Vec3, origin: Vec3 = [0, 0, 0]): Mat4 {
  return [x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, origin[0], origin[1], origin[2], 1];
}

/** The move that puts a pose at the origin. Georeferenced poses lie so far off that 32-bit floats would lose centimetres. */
export function moveToOrigin(pose: Mat4): Mat4 {
  return mat4n.translation(vec3n.negate(mat4n.getTranslation(pose)));
}

export function fromRows(rows: readonly (readonly number[])[]): Mat4 {
  return mat4n.transpose(rows.flat());
}

export function toRows(matrix: Mat4): number[][] {
  return [0, 1, 2, 3].map((row) => [0, 4, 8, 12].map((column) => matrix[column + row]));
}

/** Applies an affine matrix to packed x, y, z triples. */
export function transformPoints(points: Float32Array, m: Mat4): Float32Array {
  const moved = new Float32Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      moved[i + k] = m[k] * points[i] + m[4 + k] * points[i + 1] + m[8 + k] * points[i + 2] + m[12 + k];
    }
  }
  return moved;
}
