import { CaptureError } from "../capture/capture.ts";
import type { Summary } from "../capture/check/summary.ts";
import { cropFrames } from "../frames/crop-frames.ts";
import { fillPinholes } from "../frames/fill-pinholes.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { type Mat4, mat4, moveToOrigin, vec3 } from "../geometry/transform.ts";
import { removePassersBy } from "../surface/remove-passers-by.ts";
import { samplePoints } from "./sample-points.ts";
import type { Settings } from "./settings.ts";
import { settlePoses } from "./settle-poses.ts";

/** Moves the frames to the origin, takes out passers-by and drift, and applies the user's crop box and range. */
export async function prepareFrames(
  stack: FrameStack,
  { options: { crop, range }, poseScale, estimatedBy }: Summary,
  { refinePoses }: Pick<Settings, "refinePoses">,
  signal?: AbortSignal,
): Promise<{ localFromCapture: Mat4; notes: string[] }> {
  const localFromCapture = moveToOrigin(stack.cameras[0].worldFromCamera);
  stack.move(localFromCapture);
  await fillPinholes(stack);
  const notes: string[] = [];
  // Estimated depth was fitted to the poses, and has only what the frames agree on.
  if (!estimatedBy) {
    const { length } = await removePassersBy(stack);
    if (length > 0)
      notes.push(`Something that moved is erased from ${length} frame${length === 1 ? "" : "s"}.`);
    const drift = refinePoses ? await settlePoses(stack, signal) : 0;
    if (drift > 0)
      notes.push(
        `The poses were moved by ${Math.round(drift * 1000)} mm on average, so that the frames' depth agrees.`,
      );
  }
  if (crop || range) {
    const boxFromCapture = mat4.uniformScale(crop?.boxFromCapture ?? mat4.identity(), 1 / poseScale);
    const boxFromLocal = mat4.multiply(boxFromCapture, mat4.inverse(localFromCapture));
    // The box moves to the origin too.
    const corner = crop?.min ?? [0, 0, 0];
    const box = crop && { min: [0, 0, 0], max: vec3.subtract(crop.max, corner) };
    await cropFrames(stack, mat4.multiply(mat4.translation(vec3.negate(corner)), boxFromLocal), box, range);
    if ((await samplePoints(stack)).ids.length === 0)
      throw new CaptureError(
        `Nothing was measured within the ${[crop && "crop box", range && "range"].filter(Boolean).join(" and the ")}.`,
      );
  }
  return { localFromCapture, notes };
}
