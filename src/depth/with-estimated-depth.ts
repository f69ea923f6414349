import { CaptureError, type CaptureFrame, type LoadedImage } from "../capture/capture.ts";
import { isPlausible } from "../capture/check/blame-scale.ts";
import { scaleCapture } from "../capture/check/scale-capture.ts";
import { type CheckedCapture, percent, rounded } from "../capture/check/summary.ts";
import { resampleFrame } from "../capture/resample-frame.ts";
import type { Estimate } from "./estimate-depth.ts";

/** The frames have no depth. A depth model opens them. */
export class MissingDepthError extends CaptureError {
  override name = "MissingDepthError";
}

/** A network's sense of size is no better than this ratio, so within it the poses are taken to be in metres. */
const SAME_SIZE = 1.3;
const ROOM_METRES = 2;
const MIN_FITTED_SHARE = 0.5;

/** The capture with the estimate's frames alone, and in metres as far as anything tells. */
export async function withEstimatedDepth(
  capture: CheckedCapture,
  estimate: Estimate,
  estimatedBy: string,
): Promise<CheckedCapture> {
  const [scale, sizeNote] = capture.reading?.metric ? [1, ""] : chooseScale(estimate, estimatedBy);
  const { summary, frames } = capture;
  const { poses, fittedShare } = estimate;
  const { width, height } = estimate.frames[0].image.camera;
  const some =
    estimate.frames.length < frames.length
      ? ` for ${estimate.frames.length} of the ${frames.length} frames`
      : "";
  // The depth is on the undistorted grid, which the files' colour is not.
  const isDistorted = Boolean((await frames[0].stored?.())?.distortion);
  const poorFit = `Only ${percent(fittedShare)} of the pixels got a depth that the frames agree on. The pictures may be too few or too far apart, or the poses or the intrinsics wrong.`;
  const estimated: CheckedCapture = {
    ...capture,
    lacksDepth: false,
    depthEstimatedBy: estimatedBy,
    reading: undefined,
    frames: estimate.frames.map(({ frame, image }) =>
      withImage(isDistorted ? { ...frame, stored: undefined } : frame, image),
    ),
    notes: [
      ...capture.notes,
      ...(summary.poses && poses !== summary.poses
        ? [
            `The poses are read as ${poses}, not ${summary.poses}, since far more of the pictures match that way.`,
          ]
        : []),
      `Depth is estimated by ${estimatedBy}${some}, so expect errors of centimetres.${sizeNote}`,
    ],
    summary: {
      ...summary,
      estimatedBy,
      warnings: [...summary.warnings, ...(fittedShare < MIN_FITTED_SHARE ? [poorFit] : [])],
      poses: summary.poses && poses,
      depthSize: [width, height],
      poseScale: scale,
      typicalDepth: estimate.typicalDepth * scale,
    },
  };
  return scaleCapture(estimated, scale, scale);
}

function chooseScale({ typicalDepth, metresPerUnit }: Estimate, name: string): [scale: number, note: string] {
  const remedy = "Give one known length to set it.";
  if (metresPerUnit && Math.max(metresPerUnit, 1 / metresPerUnit) > SAME_SIZE)
    return [
      metresPerUnit,
      ` The room's size is the guess of ${name}: ${rounded(metresPerUnit)} m to the poses' unit. ${remedy}`,
    ];
  if (metresPerUnit) return [1, ""];
  return isPlausible(typicalDepth)
    ? [1, ` The room's size is right only if the poses are in metres. If not: ${remedy.toLowerCase()}`]
    : [
        ROOM_METRES / typicalDepth,
        ` The room's size is not known, so the typical depth is put at ${ROOM_METRES} m. ${remedy}`,
      ];
}

function withImage({ name, worldFromCamera, photo, stored }: CaptureFrame, image: LoadedImage): CaptureFrame {
  const { camera, photoWidth } = image;
  const { width, height } = camera;
  const depth = { width, height, values: image.depth };
  const ids = image.ids && { width, height, values: image.ids };
  const small = { lens: camera, color: { bytes: image.color, extension: "" }, depth, ids };
  return {
    name,
    worldFromCamera,
    photo,
    load: async (maxPixels) =>
      maxPixels >= width * height || !photo
        ? image
        : {
            ...(await resampleFrame(small, worldFromCamera, maxPixels, (_, ...size) => photo(...size))),
            photoWidth,
          },
    stored: stored && (async () => ({ ...(await stored()), depth })),
  };
}
