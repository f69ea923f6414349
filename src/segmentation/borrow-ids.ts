import { sort } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import sameSurfaceWgsl from "#shaders/frames/same-surface.wgsl?raw";
import borrowWgsl from "#shaders/segmentation/borrow-ids.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { type Camera, cameraPosition } from "../geometry/camera.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";

const MAX_LENDERS = 12;
const LOOK_AHEAD_METRES = 2;

const kernel = new Kernel("segmentation/borrow-ids", [frameWgsl, sameSurfaceWgsl, borrowWgsl]);

/** Gives a frame the ids that the most similar of `lender`'s `frames` have at the same points. */
export function borrowIds(
  scope: Scope,
  stack: FrameStack,
  frame: number,
  lender: Pick<FrameStack, "cameras" | "buffers">,
  frames: readonly number[] = [...lender.cameras.keys()],
): void {
  const own = stack.cameras[frame];
  const ahead = (camera: Camera): Vec3 =>
    vec3.transformMat4([0, 0, LOOK_AHEAD_METRES], camera.worldFromCamera);
  const gap = (other: Camera): number =>
    vec3.distance(cameraPosition(own), cameraPosition(other)) + vec3.distance(ahead(own), ahead(other));
  const nearest = sort(frames, (other) => gap(lender.cameras[other])).slice(0, MAX_LENDERS);
  const bindings = {
    ...lender.buffers,
    lenders: scope.upload(Uint32Array.from(nearest)),
    ownFrames: stack.buffers.frames,
    ownPixels: stack.buffers.pixels,
    params: { frame, lenderCount: nearest.length },
  };
  scope.gpu.dispatch(kernel, bindings, [own.width, own.height]);
}
