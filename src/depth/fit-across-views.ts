import { cross, median, range } from "d3-array";
import { valueAt } from "../capture/resample-frame.ts";
import type { Camera } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { type Anchor, anchorsFrom, frontmost, pointsOf } from "./anchors.ts";
import type { FrameFit } from "./fit-frame.ts";

/** For each round, as a share of the depth: a partner's point that is further from a frame's surface is of another. */
const SAME_SURFACE = [0.12, 0.08, 0.05];
/** A partner's anchor is a measurement. Its fitted depth is only a second guess, but covers bare walls. */
const WEIGHTS = { anchor: 0.5, guess: 0.05 };
const LATTICE = cross(range(24), range(18), (x, y) => ({ u: (x + 0.5) / 24, v: (y + 0.5) / 18, weight: 1 }));

/**
 * Fits each frame to its own anchors, and then again and again to its partners' anchors and depth too. Gives the metres
 * in a unit, where the predictions know sizes.
 */
export function fitAcrossViews(
  fits: readonly FrameFit[],
  cameras: readonly Camera[],
  anchors: readonly Anchor[][],
  partners: readonly number[][],
  knownMetresPerUnit?: number,
): number | undefined {
  const random = new Random(0);
  for (const [frame, fit] of fits.entries()) fit.fitLine(anchors[frame], random);
  const sized = fits.filter(({ prediction }) => prediction.kind === "metres");
  const guessed = median(
    sized.flatMap((fit) =>
      fit.depthsAt(LATTICE).map((depth, i) => valueAt(fit.prediction, LATTICE[i].u, LATTICE[i].v) / depth),
    ),
  );
  const metresPerUnit = guessed ?? knownMetresPerUnit;
  for (const [frame, fit] of fits.entries()) {
    if (!fit.line && metresPerUnit && sized.includes(fit)) fit.trust(metresPerUnit);
    fit.fitCorrection(anchors[frame]);
  }
  for (const tolerance of SAME_SURFACE) {
    const onSurface = (fit: FrameFit, some: readonly Anchor[]): Anchor[] => {
      const depths = fit.depthsAt(some);
      return some.filter(({ depth }, i) => Math.abs(depth / depths[i] - 1) < tolerance);
    };
    const points = fits.map((fit, frame) => ({
      anchor: pointsOf(onSurface(fit, anchors[frame]), cameras[frame]),
      guess: pointsOf(
        fit.depthsAt(LATTICE).map((depth, i) => ({ ...LATTICE[i], depth })),
        cameras[frame],
      ),
    }));
    for (const [frame, fit] of fits.entries()) {
      const borrowed = partners[frame].flatMap((other) =>
        (["anchor", "guess"] as const).flatMap((kind) =>
          anchorsFrom(points[other][kind], cameras[frame], WEIGHTS[kind]),
        ),
      );
      if (!fit.line) fit.fitLine(frontmost(borrowed), random);
      fit.fitCorrection([...anchors[frame], ...onSurface(fit, borrowed)]);
    }
  }
  return guessed;
}
