import { deviation, mean, median } from "d3-array";
import type { CaptureFrame } from "../capture/capture.ts";
import type { CheckedCapture } from "../capture/check/summary.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import type { Survey } from "../pipeline/scene.ts";

/** A run may have taken drift out of the poses: this much, and this share of the cameras' spread. */
const [DRIFT_METRES, DRIFT_SHARE] = [0.05, 0.1];
/** Pictures are compared by their brightness in this many cells each way, which survives a change of exposure. */
const CELLS = 8;
const MIN_CORRELATION = 0.9;
const PICTURES = 3;

/** How a capture differs from the one that a survey was made of, as a sentence. Undefined where it is that one. */
export async function mismatchOf(
  { views, summary, sceneFromCapture }: Omit<Survey, "points">,
  capture: CheckedCapture,
): Promise<string | undefined> {
  // Estimating depth drops frames, and is too slow to do for this.
  const isEstimated = Boolean(summary?.estimatedBy);
  if (summary && !isEstimated && summary.frames !== capture.frames.length)
    return `It has ${capture.frames.length} usable frames, and the project's had ${summary.frames}.`;
  const frames: CaptureFrame[] = [];
  for (const { index, name } of views) {
    const frame = (isEstimated ? capture.frames : capture.frames.slice(index, index + 1)).find(
      (other) => other.name === name,
    );
    if (!frame) return `It lacks the frame ${name}.`;
    frames.push(frame);
  }

  const scale = (summary?.poseScale ?? 1) / capture.summary.poseScale;
  const places = views.map(({ camera }) => mat4.getTranslation(camera.worldFromCamera));
  const gaps = frames.map(({ worldFromCamera }, i) => {
    const place = vec3.scale(mat4.getTranslation(worldFromCamera), scale);
    return vec3.distance(vec3.transformMat4(place, sceneFromCapture), places[i]);
  });
  const spread = Math.hypot(...[0, 1, 2].map((axis) => deviation(places, (place) => place[axis]) ?? 0));
  if ((median(gaps) ?? 0) > DRIFT_METRES + DRIFT_SHARE * spread) return "Its cameras stand elsewhere.";

  const likenesses: number[] = [];
  for (let i = 0; i < views.length; i += Math.ceil(views.length / PICTURES)) {
    const { thumbnail } = views[i];
    if (!thumbnail) continue;
    const { camera, color } = await frames[i].load(thumbnail.width * thumbnail.height * 4);
    likenesses.push(correlation(cellsOf(thumbnail), cellsOf({ ...camera, pixels: color })));
  }
  // A blank picture has no correlation, and `median` passes over it.
  return (median(likenesses) ?? 1) < MIN_CORRELATION ? "Its pictures show something else." : undefined;
}

function cellsOf({ width, height, pixels }: { width: number; height: number; pixels: Uint8Array }): number[] {
  const cells = Array.from({ length: CELLS ** 2 }, (): number[] => []);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [(i % width) / width, Math.floor(i / width) / height].map((at) => Math.floor(at * CELLS));
    cells[y * CELLS + x].push(pixels[4 * i] + pixels[4 * i + 1] + pixels[4 * i + 2]);
  }
  return cells.map((cell) => mean(cell) ?? 0);
}

function correlation(...series: [number[], number[]]): number {
  const [a, b] = series.map((values) => {
    const centre = mean(values) ?? 0;
    const length = Math.hypot(...values.map((value) => value - centre));
    return values.map((value) => (value - centre) / length);
  });
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}
