import { mean, range } from "d3-array";
import compareWgsl from "#shaders/frames/compare-depth.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import planeWgsl from "#shaders/frames/local-plane.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import { type Mat4, mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameStack } from "./frame-stack.ts";
import { type Constraint, solvePoseGraph } from "./solve-pose-graph.ts";

/** Each frame is compared with those at these ranks of likeness: near ones hold it firmly, and far ones undo drift. */
const PARTNER_RANKS = [1, 2, 3, 5, 8, 13, 21];
/** For each round, as a share of the depth. */
const TOLERANCES = [0.05, 0.04, 0.03, 0.02, 0.02, 0.015, 0.01, 0.01];
/** Of a frame's own evidence: the pull of its given pose, which holds it where depth cannot, as along a bare floor. */
const PRIOR_SHARE = 0.0005;
/** Points in front of a camera by which its move is measured. */
const PROBES = [
  [0, 0, 0],
  [-0.7, 0.4, 1.5],
  [0.7, 0.4, 1.5],
  [0, -0.5, 1.5],
];
/** Poses that need less than this are as good as refinement could make them. */
const NEGLIGIBLE_METRES = 0.005;
/** As in `compare-depth.wgsl`. */
const [THREADS_PER_PAIR, FLOATS_PER_SUM] = [8, 43];

const kernel = new Kernel("frames/compare-depth", [hashWgsl, frameWgsl, planeWgsl, compareWgsl]);

/**
 * Takes a few centimetres of drift out of the poses, by aligning all frames' depth together. Without it, frames that
 * disagree carve each other's thin parts away. Gives the mean move in metres: 0 if the poses were left as they came.
 */
export function refinePoses(stack: FrameStack, signal?: AbortSignal): Promise<number> {
  const { gpu } = stack;
  const given = stack.cameras.map((camera) => camera.worldFromCamera);
  const probesOf = (pose: Mat4): Vec3[] => PROBES.map((probe) => vec3.transformMat4(probe, pose));
  const anchors = given.map(probesOf);
  const apart = (a: Vec3[], b: Vec3[]): number => mean(a, (point, k) => vec3.distance(point, b[k])) ?? 0;
  const pivot = [0, 1, 2].map((axis) => mean(anchors.flat(), (point) => point[axis]) ?? 0);
  const pairs = anchors.flatMap((own, frame) => {
    const gaps = anchors.map((other) => apart(own, other));
    const ranked = range(given.length)
      .filter((other) => other !== frame)
      .sort((a, b) => gaps[a] - gaps[b]);
    return PARTNER_RANKS.filter((rank) => rank <= ranked.length).map((rank) => [frame, ranked[rank - 1]]);
  });
  if (pairs.length === 0) return Promise.resolve(0);

  return gpu.scoped(async (scope) => {
    const buffers = {
      pairs: scope.upload(Uint32Array.from(pairs.flat())),
      sums: scope.buffer(pairs.length * THREADS_PER_PAIR * FLOATS_PER_SUM * 4),
    };
    let [poses, moved] = [given, 0];
    for (const tolerance of TOLERANCES) {
      signal?.throwIfAborted();
      gpu.dispatch(
        kernel,
        { ...stack.buffers, ...buffers, params: { pivot, tolerance, pairs: pairs.length } },
        [1, pairs.length],
      );
      const sums = new Float32Array(await gpu.read(buffers.sums));
      const evidence = given.map(() => 1);
      const constraints = pairs.map(([frame, other], pair): Constraint => {
        const total = new Float64Array(FLOATS_PER_SUM);
        for (let i = 0; i < THREADS_PER_PAIR * FLOATS_PER_SUM; i++)
          total[i % FLOATS_PER_SUM] += sums[pair * THREADS_PER_PAIR * FLOATS_PER_SUM + i];
        for (const member of [frame, other]) evidence[member] += total[42];
        return { frame, other, information: total.subarray(0, 36), gradient: total.subarray(36, 42) };
      });
      const priors = poses.map((pose, frame) =>
        heldTo(anchors[frame], probesOf(pose), pivot, frame, evidence[frame] * PRIOR_SHARE),
      );
      poses = solvePoseGraph(given.length, [...constraints, ...priors]).map((twist, frame) =>
        mat4.multiply(motionOf(twist, pivot), poses[frame]),
      );
      moved = mean(poses, (pose, frame) => apart(probesOf(pose), anchors[frame])) ?? 0;
      if (!(moved >= NEGLIGIBLE_METRES)) {
        stack.setPoses(given);
        return 0;
      }
      stack.setPoses(poses);
    }
    return moved;
  });
}

/** Springs from where a frame's probes are to where they were. */
function heldTo(anchors: Vec3[], probes: Vec3[], pivot: Vec3, frame: number, weight: number): Constraint {
  const [information, gradient] = [new Float64Array(36), new Float64Array(6)];
  probes.forEach((probe, k) => {
    for (const axis of [0, 1, 2]) {
      const direction = [0, 0, 0].with(axis, 1);
      const row = [...vec3.cross(vec3.subtract(probe, pivot), direction), ...direction];
      for (let i = 0; i < 36; i++) information[i] += weight * row[Math.floor(i / 6)] * row[i % 6];
      for (let i = 0; i < 6; i++) gradient[i] += weight * row[i] * (probe[axis] - anchors[k][axis]);
    }
  });
  return { frame, information, gradient };
}

function motionOf(twist: number[], pivot: Vec3): Mat4 {
  const turn = twist.slice(0, 3);
  const angle = vec3.length(turn);
  const shifted = mat4.translation(vec3.add(pivot, twist.slice(3)));
  return mat4.translate(angle > 0 ? mat4.axisRotate(shifted, turn, angle) : shifted, vec3.negate(pivot));
}
