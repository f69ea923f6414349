import { median, range, sort } from "d3-array";
import type { Capture } from "../capture/capture.ts";
import { POSE_CONVENTIONS, type PoseConvention } from "../capture/capture-options.ts";
import { chooseSample } from "../capture/check/choose-sample.ts";
import { rereadPose } from "../capture/formats/poses.ts";
import { spread } from "../geometry/spread.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { matchPatches } from "./anchors.ts";
import { localPoses, stackPictures } from "./stack-pictures.ts";

const TRIAL_FRAMES = 8;
/** On real captures the right convention finds 1.25 to 14 times as many matches as the next. */
const CLEAR_LEAD = 1.5;

/**
 * With no depth to compare, the pose convention is tested by how many spots of a few pictures match along their
 * epipolar lines. Gives the one to use, and the typical depth in the poses' unit if anything matched.
 */
export function tryPoses(
  gpu: Gpu,
  { frames, reading }: Capture,
): Promise<{ poses: PoseConvention; typicalDepth?: number }> {
  const sample = chooseSample(frames.map((frame) => frame.worldFromCamera)).map((index) => frames[index]);
  const given = reading?.poses ?? "c2w-opencv";
  const others = reading?.posesFrom === "assumed" ? POSE_CONVENTIONS.filter((poses) => poses !== given) : [];
  return gpu.scoped(async (scope) => {
    const { stack } = await stackPictures(scope, sample);
    const trials = [];
    for (const poses of [given, ...others]) {
      const local = localPoses(sample.map((frame) => rereadPose(frame.worldFromCamera, given, poses)));
      stack.setPoses(local);
      // How far the cameras range is of the order of a room's depth.
      const reach = median(local, (pose) => vec3.length(mat4.getTranslation(pose)));
      const anchors = reach
        ? (await matchPatches(stack, spread(range(sample.length), TRIAL_FRAMES), reach)).flat()
        : [];
      trials.push({ poses, count: anchors.length, typicalDepth: median(anchors, ({ depth }) => depth) });
    }
    const [best, next = best] = sort(trials, ({ count }) => -count);
    return best.count > CLEAR_LEAD * next.count ? best : trials[0];
  });
}
