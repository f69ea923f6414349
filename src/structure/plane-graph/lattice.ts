import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import localPlaneWgsl from "#shaders/frames/local-plane.wgsl?raw";
import fitWgsl from "#shaders/structure/plane-graph/fit-lattice.wgsl?raw";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { type Camera, cameraPosition, unproject } from "../../geometry/camera.ts";
import { mat4, type Vec3, vec3 } from "../../geometry/transform.ts";
import { Kernel } from "../../gpu/kernel.ts";
import { type SceneSize, toleranceAt } from "../sample-surfels.ts";

export interface LatticePoint {
  /** Row by row. */
  index: number;
  position: Vec3;
  depth: number;
  /** Absent where the surface is not flat, is seen edge on, or is out of reach. */
  normal?: Vec3;
  tolerance: number;
  /** The square metres of surface that it stands for. */
  area: number;
}

/** A frame reduced to a few thousand points, whatever its size, each with the plane of the pixels around it. */
export interface Lattice {
  camera: Camera;
  /** In pixels. */
  spacing: number;
  columns: number;
  rows: number;
  /** Absent where there is no depth. */
  points: (LatticePoint | undefined)[];
}

const POINTS = 3600;
const MIN_SPACING = 2;
const MIN_FACING = 0.12;

const kernel = new Kernel("structure/fit-lattice", [frameWgsl, localPlaneWgsl, fitWgsl]);

export async function fitLattice(stack: FrameStack, frame: number, size: SceneSize): Promise<Lattice> {
  const { gpu } = stack;
  const camera = stack.cameras[frame];
  const spacing = Math.max(MIN_SPACING, Math.round(Math.sqrt((camera.width * camera.height) / POINTS)));
  const [columns, rows] = [camera.width, camera.height].map((side) => Math.floor(side / spacing));
  const values = await gpu.scoped(async (scope) => {
    const fits = scope.buffer(columns * rows * 16);
    const params = { size: [columns, rows], spacing, frame };
    gpu.dispatch(kernel, { ...stack.buffers, fits, params }, [columns, rows]);
    return new Float32Array(await gpu.read(fits));
  });
  const eye = cameraPosition(camera);
  const ray = vec3.create();
  const centreOf = (step: number): number => step * spacing + (spacing >> 1) + 0.5;
  // Positions are made here, in doubles, since a capture may lie kilometres from its origin.
  const points = Array.from({ length: columns * rows }, (_, index): LatticePoint | undefined => {
    const depth = values[index * 4 + 3];
    if (!depth) return undefined;
    const position = unproject(
      camera,
      centreOf(index % columns),
      centreOf(Math.floor(index / columns)),
      depth,
    );
    const normal = [values[index * 4], values[index * 4 + 1], values[index * 4 + 2]];
    const height = vec3.dot(normal, vec3.subtract(eye, position, ray));
    const usable = depth < size.reach && height > MIN_FACING * vec3.length(ray);
    return {
      index,
      position,
      depth,
      normal: usable ? normal : undefined,
      tolerance: toleranceAt(depth, size.scale),
      area: usable ? (spacing ** 2 * depth ** 3) / (camera.fx * camera.fy * height) : 0,
    };
  });
  return { camera, spacing, columns, rows, points };
}

/** What the frame measured in the direction of each world point. */
export function measuredToward(lattice: Lattice, targets: readonly Vec3[]): LatticePoint[] {
  const { camera, spacing, columns, rows, points } = lattice;
  const cameraFromWorld = mat4.inverse(camera.worldFromCamera);
  return targets.flatMap((target) => {
    const [x, y, z] = vec3.transformMat4(target, cameraFromWorld);
    const column = Math.floor(((x / z) * camera.fx + camera.cx) / spacing);
    const row = Math.floor(((y / z) * camera.fy + camera.cy) / spacing);
    const inView = z > 0 && column >= 0 && column < columns && row >= 0 && row < rows;
    return (inView && points[row * columns + column]) || [];
  });
}
