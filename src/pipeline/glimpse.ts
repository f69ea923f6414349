import { mean, quantile } from "d3-array";
import type { Capture } from "../capture/capture.ts";
import { unproject } from "../geometry/camera.ts";
import { spread } from "../geometry/spread.ts";
import { type Mat4, mat4, quat, type Vec3, vec3 } from "../geometry/transform.ts";
import type { Survey } from "./scene.ts";

const [FRAMES, FRAME_PIXELS] = [6, 100 * 75];
const LEVELLING_STEPS = 20;

/** A first picture: a few frames' points, unchecked and roughly upright. It needs no GPU, and long captures take no longer. */
export async function glimpse({ name, format, frames, up }: Capture): Promise<Survey> {
  const indices = spread([...frames.keys()], FRAMES);
  const images = await Promise.all(indices.map((index) => frames[index].load(FRAME_PIXELS)));
  const poses = images.map(({ camera }) => camera.worldFromCamera);
  const turn = mat4.fromQuat(quat.rotationTo(up ?? heldUp(poses), [0, 1, 0]));
  const turned = mat4.translate(turn, vec3.negate(mat4.getTranslation(poses[0])));
  const [positions, colors]: number[][] = [[], []];
  for (const { camera, depth, color } of images) {
    const moved = { ...camera, worldFromCamera: mat4.multiply(turned, camera.worldFromCamera) };
    for (const [i, z] of depth.entries()) {
      if (!z) continue;
      positions.push(...unproject(moved, (i % camera.width) + 0.5, Math.floor(i / camera.width) + 0.5, z));
      colors.push(...color.subarray(i * 4, i * 4 + 3));
    }
  }
  const floor =
    quantile(
      positions.filter((_, i) => i % 3 === 1),
      0.02,
    ) ?? 0;
  const sceneFromCapture = mat4.multiply(mat4.translation([0, -floor, 0]), turned);
  return {
    name,
    format,
    sceneFromCapture,
    views: indices.map((index, i) => ({
      index,
      name: frames[index].name,
      camera: { ...images[i].camera, worldFromCamera: mat4.multiply(sceneFromCapture, poses[i]) },
    })),
    points: {
      positions: Float32Array.from(positions, (value, i) => (i % 3 === 1 ? value - floor : value)),
      colors: Uint8Array.from(colors),
      ids: new Uint16Array(positions.length / 3),
    },
    room: { walls: [] },
    notes: [],
  };
}

/** People hold a camera level, so up is square to its x axis however far down it looks. */
function heldUp(poses: readonly Mat4[]): Vec3 {
  const rights = poses.map((pose) => mat4.getAxis(pose, 0));
  let up = [0, 1, 2].map((axis) => mean(poses, (pose) => -pose[4 + axis]) ?? 0);
  for (let step = 0; step < LEVELLING_STEPS; step++)
    up = up.map((value, axis) => value - (mean(rights, (right) => vec3.dot(right, up) * right[axis]) ?? 0));
  return vec3.normalize(up);
}
