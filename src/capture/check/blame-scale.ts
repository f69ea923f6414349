import type { Reading } from "../capture.ts";

/** Metres; centimetres; KITTI's; millimetres; quarters of one; TUM's; NICE-SLAM's; the RealSense SR300's; BOP's. */
const DEPTH_UNITS = [1, 100, 256, 1000, 4000, 5000, 6553.5, 8000, 10_000];
/** Metres in a millimetre, a centimetre and an inch. */
const POSE_UNITS = [0.001, 0.01, 0.0254];
/** How near a known unit a measured one must be. Poses of no stated unit may be near one by chance. */
const NEAR = { metric: 1.06, unstated: 1.025 };
/** From a close-up to a hall. */
const PLAUSIBLE_METRES = [0.2, 12];

export const isPlausible = (typicalDepth: number): boolean =>
  typicalDepth > PLAUSIBLE_METRES[0] && typicalDepth < PLAUSIBLE_METRES[1];

/**
 * The frames agree once their positions are multiplied by `ratio`, or their depths divided by it. Decides which, by
 * what the format promises, by the known units, and by the size of a room.
 */
export function blameScale(
  ratio: number,
  typicalDepth: number,
  { depthUnitsPerMetre, depthUnitsFrom, metric }: Omit<Reading, "reread">,
): { depthUnitsPerMetre?: number; poseScale?: number } | undefined {
  const near = (known: number[], value: number, within: number): number | undefined =>
    known.find((unit) => Math.max(unit / value, value / unit) < within);
  const units = depthUnitsPerMetre * ratio;
  const poseUnit = near(POSE_UNITS, ratio, NEAR.metric);
  const [soundAsRead, soundIfDivided] = [typicalDepth, typicalDepth / ratio].map(isPlausible);
  const depthUnit = near(DEPTH_UNITS, units, metric || !soundAsRead ? NEAR.metric : NEAR.unstated);
  if (depthUnitsFrom !== "user" && soundIfDivided && (depthUnit || !soundAsRead))
    return { depthUnitsPerMetre: depthUnit ?? Number(units.toPrecision(3)) };
  if (poseUnit || !metric || (soundAsRead && depthUnitsFrom !== "user"))
    return { poseScale: poseUnit ?? ratio };
  return undefined;
}
