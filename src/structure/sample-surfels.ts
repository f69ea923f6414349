import { median } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import localPlaneWgsl from "#shaders/frames/local-plane.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import surfelsWgsl from "#shaders/structure/surfels.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { cameraPosition } from "../geometry/camera.ts";
import type { Vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";

/** A measured point and the surface around it. */
export interface Surfel {
  position: Vec3;
  /** Toward the camera; zero where the surface is not flat. */
  normal: Vec3;
  /** Where it was seen from. */
  eye: Vec3;
  /** How far it may lie from its true surface, in metres. */
  tolerance: number;
  id: number;
}

export interface SceneSize {
  /** 1 for a room, and less for a close-up. Lengths that suit a room are multiplied by it. */
  scale: number;
  /** Depth beyond this many metres shows the surroundings, not what was being captured. */
  reach: number;
}

export interface SurfelCloud extends SceneSize {
  /** About one for each `spacing` squared of surface, however often that was seen. */
  surfels: Surfel[];
  spacing: number;
}

const SAMPLES = 160_000;
const FLOATS_PER_SURFEL = 8;
const SPACING = 0.06;
const ROOM_DEPTH = 1.5;
const ROOM_REACH = 5;
const MIN_SCALE = 0.2;

const kernel = new Kernel("structure/surfels", [hashWgsl, frameWgsl, localPlaneWgsl, surfelsWgsl]);

/** Samples the frames' surfaces evenly by area, keeping the closest look at each spot. */
export async function sampleSurfels(stack: FrameStack, seed: number): Promise<SurfelCloud> {
  const { gpu, cameras } = stack;
  const perFrame = Math.ceil(Math.min(SAMPLES, stack.pixelCount / 6) / cameras.length);
  const values = await gpu.scoped(async (scope) => {
    const surfels = scope.buffer(perFrame * cameras.length * FLOATS_PER_SURFEL * 4);
    gpu.dispatch(kernel, { ...stack.buffers, surfels, params: { perFrame, seed } }, [
      perFrame,
      cameras.length,
    ]);
    return new Float32Array(await gpu.read(surfels));
  });
  const depths = values.filter((value, i) => i % FLOATS_PER_SURFEL === 3 && value > 0);
  const typicalDepth = median(depths) ?? ROOM_DEPTH;
  const scale = Math.min(1, Math.max(MIN_SCALE, typicalDepth / ROOM_DEPTH));
  const spacing = SPACING * scale;
  const eyes = cameras.map(cameraPosition);
  const cells = new Map<string, Surfel>();
  const rank = (surfel: Surfel): number => surfel.tolerance * (isFlat(surfel) ? 1 : 4);
  for (let i = 0; i < values.length; i += FLOATS_PER_SURFEL) {
    const depth = values[i + 3];
    if (!depth) continue;
    const surfel = {
      position: [values[i], values[i + 1], values[i + 2]],
      normal: [values[i + 4], values[i + 5], values[i + 6]],
      eye: eyes[Math.floor(i / FLOATS_PER_SURFEL / perFrame)],
      tolerance: toleranceAt(depth, scale),
      id: values[i + 7],
    };
    const key = cellKey(surfel.position, spacing);
    const rival = cells.get(key);
    if (!rival || rank(surfel) < rank(rival)) cells.set(key, surfel);
  }
  return {
    surfels: [...cells.values()],
    spacing,
    scale,
    reach: Math.max(ROOM_REACH * scale, 1.5 * typicalDepth),
  };
}

/** How far a point measured at `depth` may lie from its true surface. A depth camera's error grows with the square. */
export function toleranceAt(depth: number, scale: number): number {
  return 0.015 * scale + 0.002 * depth ** 2;
}

function isFlat({ normal }: Surfel): boolean {
  return normal.some(Boolean);
}

/** The grid is offset, since a floor at 0 would otherwise fill the cells on both sides. */
function cellKey(position: Vec3, size: number): string {
  return position.map((value) => Math.round(value / size)).join();
}
