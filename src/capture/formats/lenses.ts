import { join } from "pathe";
import { z } from "zod";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { readJson, readNumbers } from "../read-text.ts";
import type { Lens } from "./format.ts";

/** Focal lengths and principal point, with pixel centres at whole numbers as in OpenCV. */
export type OpenCvLens = readonly [fx: number, fy: number, cx: number, cy: number];

/** What ROS and Open3D assume of a Kinect or an Xtion. */
export const PRIMESENSE: OpenCvLens = [525, 525, 319.5, 239.5];

const LENS_FILE =
  /^(k|camera[-_]intrinsics?|intrinsics?)\.txt$|^(camera|.*intrinsics?|camera_primesense)\.json$/i;

const open3dLens = z.object({
  width: z.int().positive(),
  height: z.int().positive(),
  intrinsic_matrix: z.array(z.number()).length(9),
});

export function fromOpenCv([fx, fy, cx, cy]: OpenCvLens, source: string, grid?: Lens["grid"]): Lens {
  return { fx, fy, cx: cx + 0.5, cy: cy + 0.5, grid, source };
}

/** From a 3x3 or 4x4 matrix in either order: only one of the two has its zeros in the right places. */
export function fromMatrix(matrix: number[], source: string, grid?: Lens["grid"]): Lens {
  const side = Math.sqrt(matrix.length);
  const byRows = (row: number, column: number): number => matrix[row * side + column];
  const at = byRows(2, 0) === 0 ? byRows : (row: number, column: number): number => byRows(column, row);
  if (!(at(0, 0) > 0 && at(1, 1) > 0 && at(1, 0) === 0 && at(2, 1) === 0 && at(2, 2) === 1)) {
    throw new CaptureError(
      `${source} is not a camera matrix (fx 0 cx, 0 fy cy, 0 0 1, with fx and fy above 0).`,
    );
  }
  return fromOpenCv([at(0, 0), at(1, 1), at(0, 2), at(1, 2)], source, grid);
}

/** Reads a matrix as text, or Open3D's JSON, from the folder or the one above. */
export async function findLens(files: FileTree, folder: string): Promise<Lens | undefined> {
  const [path] = [folder, join(folder, "..")].flatMap((place) => files.list(place, LENS_FILE));
  if (!path) return undefined;
  if (!/\.json$/i.test(path)) return fromMatrix(await readNumbers(files, path, [9, 16]), path);
  const { intrinsic_matrix, ...grid } = await readJson(files, path, open3dLens);
  return fromMatrix(intrinsic_matrix, path, grid);
}

/** A known camera, for files that describe none. The user is told. */
export function assumeLens(numbers: OpenCvLens, camera: string, grid = { width: 640, height: 480 }): Lens {
  return { ...fromOpenCv(numbers, camera, grid), assumed: true };
}
