import { fromAxes, type Mat4, mat4, type Vec3, vec3 } from "../geometry/transform.ts";

/** A camera with no roll, in a world whose up is +Y. At yaw 0 it faces -Z; yaw turns it left, and pitch up. */
export interface Stance {
  position: Vec3;
  yaw: number;
  pitch: number;
}

/** The most that the agent moves and turns in a frame. They are just under 0.1 m and 10 degrees, for rounding. */
export const [STEP_METRES, STEP_RADIANS] = [0.0999, (9.99 * Math.PI) / 180];

export function poseOf({ position, yaw, pitch }: Stance): Mat4 {
  const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const forward = [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  return fromAxes(right, vec3.cross(forward, right), forward, position);
}

export function stanceOf(pose: Mat4): Stance {
  return {
    position: mat4.getTranslation(pose),
    yaw: Math.atan2(-pose[2], pose[0]),
    pitch: Math.atan2(pose[9], -pose[5]),
  };
}

export function facing(position: Vec3, [x, y, z]: Vec3): Stance {
  return { position, yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** Yaw and pitch are about axes at right angles, so this is the length of the turn that changes both evenly. */
export function turnBetween(from: Stance, to: Stance): number {
  return Math.hypot(shortest(to.yaw - from.yaw), to.pitch - from.pitch);
}

/** `from`, turned toward `to` by at most `radians`. */
export function turnedToward(from: Stance, to: Stance, radians = STEP_RADIANS): Stance {
  const share = Math.min(1, radians / turnBetween(from, to));
  return {
    position: from.position,
    yaw: from.yaw + share * shortest(to.yaw - from.yaw),
    pitch: from.pitch + share * (to.pitch - from.pitch),
  };
}

/** A user's move for one frame. Each number is from -1 to 1, of the most that a frame allows. */
export interface Nudge {
  /** To the right, up, and ahead on the level. */
  move: Vec3;
  yaw: number;
  pitch: number;
}

export function nudged(stance: Stance, { move: [right, up, ahead], yaw, pitch }: Nudge): Stance {
  const step = vec3.scale(vec3.truncate([right, up, -ahead], 1), STEP_METRES);
  const turned = turnedToward(stance, {
    ...stance,
    yaw: stance.yaw + yaw * STEP_RADIANS,
    pitch: Math.min(Math.max(stance.pitch + pitch * STEP_RADIANS, -Math.PI / 2), Math.PI / 2),
  });
  return { ...turned, position: vec3.add(stance.position, vec3.rotateY(step, [0, 0, 0], stance.yaw)) };
}

export function pathLength(points: readonly Vec3[]): number {
  return points.slice(1).reduce((sum, point, i) => sum + vec3.distance(points[i], point), 0);
}

/** What is left of a path after a step along it. The first point is where the step ends. */
export function afterStep(path: readonly Vec3[]): Vec3[] {
  let left = STEP_METRES;
  for (let i = 1; i < path.length; i++) {
    const length = vec3.distance(path[i - 1], path[i]);
    if (length > left) return [vec3.lerp(path[i - 1], path[i], left / length), ...path.slice(i)];
    left -= length;
  }
  return path.slice(-1);
}

function shortest(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
