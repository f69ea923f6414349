import { type Mat4, quat, type Similarity, similarityMatrix, vec3 } from "../../geometry/transform.ts";
import type { AddedTerms } from "../added-terms.ts";
import { aboutPoint } from "../placement.ts";
import type { Body } from "./body.ts";
import { TWIST_BYTES } from "./kernels.ts";

/** As `Twist` in `layout.wgsl`: a shift, a log scale and a turn. */
const UNKNOWNS = 7;

export interface Pulls {
  /** For each body, its weighted loss by term. */
  losses: Record<string, number>[];
  /** An `array<Twist>`: the gradient of those to each pose. */
  gradients: Float32Array;
}

/** The terms of extensions, at a pose for each body. */
export function addedPulls(added: AddedTerms, bodies: readonly Body[], poses: readonly Similarity[]): Pulls {
  const gradients = new Float32Array((bodies.length * TWIST_BYTES) / 4);
  const matrixOf = (k: number, pose: Similarity): Mat4 =>
    similarityMatrix(aboutPoint(pose, vec3.negate(bodies[k].centre)));
  for (const [k, { id }] of bodies.entries()) added.stand(id, matrixOf(k, poses[k]));
  const losses = bodies.map(({ id, isHeld }, k) => {
    const own = Object.fromEntries(added.names.map((name) => [name, 0]));
    const rows = isHeld
      ? []
      : added.linearise(id, UNKNOWNS, (twist) => matrixOf(k, twisted(poses[k], twist)));
    for (const { term, residual, jacobian } of rows) {
      own[term] += residual ** 2;
      for (const [i, slope] of jacobian.entries())
        gradients[(k * TWIST_BYTES) / 4 + i] += 2 * residual * slope;
    }
    return own;
  });
  return { losses, gradients };
}

function twisted(
  { rotation, scale, translation }: Similarity,
  [x, y, z, logScale, ...turn]: number[],
): Similarity {
  return {
    rotation: quat.normalize(quat.multiply([...vec3.scale(turn, 0.5), 1], rotation)),
    scale: scale * Math.exp(logScale),
    translation: vec3.add(translation, [x, y, z]),
  };
}
