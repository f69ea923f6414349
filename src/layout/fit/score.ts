import { quat, vec3 } from "../../geometry/transform.ts";
import { angleBetween, type Fit } from "./descent.ts";
import { likelyUps, UP } from "./starts.ts";

const COLOR_WEIGHT = 0.3;
const TURN_WEIGHT = 0.003;
const STRETCH_WEIGHT = 0.3;
/** By how much a misfit counts for more with a less likely axis up, and with none of those. */
const [OTHER_UP, NO_UP] = [1.15, 1.5];
/** Added to a misfit, so that those factors also part two perfect fits. */
const BASE_MISFIT = 0.02;
const UPRIGHT_COSINE = 0.9;

/** Of poses that fit alike, it prefers one that stands upright, has the right colours and proportions, and is nearest to the given one. */
export function score({ body, pose, equations }: Fit, misfit = equations.misfit): number {
  const up = vec3.transformQuat(UP, quat.conjugate(pose.rotation));
  const rank = likelyUps(body).findIndex((axis) => vec3.dot(axis, up) > UPRIGHT_COSINE);
  const factor = rank === 0 ? 1 : rank > 0 ? OTHER_UP : NO_UP;
  return (
    (misfit + BASE_MISFIT) * factor +
    COLOR_WEIGHT * equations.colorError +
    STRETCH_WEIGHT * Math.log(Math.max(...pose.scale) / Math.min(...pose.scale)) ** 2 +
    TURN_WEIGHT * angleBetween(pose, body.given)
  );
}

/** The misfit to the frames and the room, less about what the capture's noise alone would cost. */
export function excessMisfit({ body: { evidence }, equations }: Fit): number {
  const variance = (evidence.noise / evidence.tolerance) ** 2;
  return equations.misfit - equations.addedCost - variance / (1 + 2 * variance);
}
