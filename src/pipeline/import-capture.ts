import type { Capture } from "../capture/capture.ts";
import { isPlausible } from "../capture/check/blame-scale.ts";
import { checkCapture } from "../capture/check/check-capture.ts";
import type { ImportOptions } from "../capture/check/import-options.ts";
import { scaleCapture } from "../capture/check/scale-capture.ts";
import { type CheckedCapture, rounded } from "../capture/check/summary.ts";
import type { DepthNetwork } from "../depth/depth-network.ts";
import { estimateDepth } from "../depth/estimate-depth.ts";
import { MissingDepthError, withEstimatedDepth } from "../depth/with-estimated-depth.ts";
import type { Gpu } from "../gpu/gpu.ts";

/** The first two are called only for a capture that has no depth. */
export interface Importer {
  openGpu(): Promise<Gpu>;
  /** Absent unless the user has chosen one. */
  openNetwork?(): Promise<DepthNetwork>;
  /** Whether, with no network chosen, pictures may stay without depth. */
  depthIsOptional?: boolean;
  signal?: AbortSignal;
  onProgress?(doing: string, fraction: number): void;
}

/** Checks a capture, and estimates its depth if it has none. `withOptions` comes next. */
export async function importCapture(capture: Capture, importer: Importer): Promise<CheckedCapture> {
  const step = (doing: string): Parameters<typeof checkCapture>[1] => ({
    signal: importer.signal,
    onProgress: (fraction) => importer.onProgress?.(doing, fraction),
  });
  const estimates = capture.lacksDepth && Boolean(importer.openNetwork || !importer.depthIsOptional);
  if (estimates && !importer.openNetwork && !capture.frames[0].relativeDepth)
    throw new MissingDepthError(`${capture.name} has no depth. A depth model can estimate it.`);
  const checked = await checkCapture(capture, step("Checking the capture"));
  if (!estimates) return checked;
  const network = await importer.openNetwork?.();
  try {
    const estimate = await estimateDepth(
      await importer.openGpu(),
      checked,
      network,
      step("Estimating depth"),
    );
    return await withEstimatedDepth(checked, estimate, network?.name ?? "the data set's own network");
  } finally {
    await network?.release();
  }
}

/** Scales to the known length, and notes the options for the run to apply and to save. It reads nothing. */
export function withOptions(capture: CheckedCapture, options: ImportOptions): CheckedCapture {
  const { summary, notes } = capture;
  const [measured, real] = options.knownLength ?? [1, 1];
  const scale = real / measured;
  const typicalDepth = summary.typicalDepth && summary.typicalDepth * scale;
  const oddSize =
    typicalDepth && !isPlausible(typicalDepth)
      ? [
          `The typical depth is ${rounded(typicalDepth)} m. If that is wrong, give one known length, or the depth scale.`,
        ]
      : [];
  return {
    ...scaleCapture(capture, scale, scale),
    notes:
      scale === 1
        ? notes
        : [
            ...notes,
            `All lengths are multiplied by ${rounded(scale)}, so that ${rounded(measured)} m becomes the known ${real} m.`,
          ],
    summary: {
      ...summary,
      options,
      typicalDepth,
      poseScale: summary.poseScale * scale,
      warnings: [...summary.warnings, ...oddSize],
    },
  };
}
