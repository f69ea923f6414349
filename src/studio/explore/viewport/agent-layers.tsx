import { max } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { mat4, vec3 } from "../../../geometry/transform.ts";
import { poseOf } from "../../../planning/motion.ts";
import type { Plan } from "../../../planning/planner.ts";
import { frustum } from "../../viewport/frustum.ts";
import { Lines } from "../../viewport/lines.tsx";
import { EXPLORE_COLOURS, gainRamp } from "../colours.ts";
import type { Live } from "../engine/messages.ts";
import { PaintedTriangles, polyline } from "./painted.tsx";

/** In metres. */
const [FRUSTUM_DEPTH, DART_LENGTH] = [0.3, 0.16];
/** A dart along +z, of unit length. */
const DART = [0, 1, 2].flatMap((side) => [
  [0, 0, 0.6],
  ...[side, side + 1].map((i) => [
    0.22 * Math.sin((i * 2 * Math.PI) / 3),
    0.22 * Math.cos((i * 2 * Math.PI) / 3),
    -0.4,
  ]),
]);

/** The agent's camera, where it has been, and its way to the view that it has chosen. */
export function Agent({
  live: { camera, trajectory, plan, fraction },
  scale,
}: {
  live: Live;
  scale: number;
}): ReactNode {
  const trail = useMemo(() => polyline(trajectory.map((pose) => mat4.getTranslation(pose))), [trajectory]);
  const outline = useMemo(
    () => (fraction < 1 ? frustum(camera, FRUSTUM_DEPTH * scale) : []),
    [camera, scale, fraction],
  );
  const ahead = useMemo(() => {
    if (!plan) return [];
    const goal = { ...camera, worldFromCamera: poseOf(plan.goal) };
    return [...polyline(plan.path), ...frustum(goal, FRUSTUM_DEPTH / 2)];
  }, [plan, camera]);
  return (
    <>
      <Lines points={trail} colour={EXPLORE_COLOURS.trail} width={1.6} />
      <Lines points={ahead} colour={EXPLORE_COLOURS.agent} width={1.3} />
      <Lines points={outline} colour={EXPLORE_COLOURS.agent} width={2.6} />
    </>
  );
}

/** The best direction at each site that the planner weighed. */
export function Candidates({ plan: { candidates } }: { plan: Plan }): ReactNode {
  const shapes = useMemo(() => {
    const best = max(candidates, ({ gain }) => gain) || 1;
    return candidates.map((candidate) => {
      const share = Math.max(0, candidate.gain / best);
      const placed = mat4.uniformScale(poseOf(candidate), DART_LENGTH * (0.6 + 0.7 * share));
      return { points: DART.map((point) => vec3.transformMat4(point, placed)), colour: gainRamp(share) };
    });
  }, [candidates]);
  return <PaintedTriangles shapes={shapes} />;
}
