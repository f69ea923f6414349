import { type CheckOptions, withoutStrayFrames } from "../capture/check/check-capture.ts";
import { NATIVE_NAMES, writeNative } from "../capture/write-native.ts";
import { encodeWithSharp } from "./encode-with-sharp.ts";
import { type CaptureJob, importJobCapture, openJobCapture } from "./import-capture-path.ts";
import { writeAllOrNothing } from "./out-folder.ts";
import { printLines, summaryLines, withProgress } from "./progress.ts";

export async function convertCommand(job: CaptureJob, out: string, signal: AbortSignal): Promise<void> {
  const opened = await openJobCapture(job);
  const { frames, notes, summary } = await writeAllOrNothing({ path: out, names: NATIVE_NAMES }, (write) =>
    withProgress(async (show) => {
      const step = (label: string): CheckOptions => ({
        signal,
        onProgress: (fraction) => show(label, fraction),
      });
      const imported = await importJobCapture(opened, { ...job, depthIsOptional: true }, show, signal);
      const capture = await withoutStrayFrames(imported, step("Checking every pose"));
      await writeNative(capture, write, {
        ...step(`Converting from ${capture.format}`),
        encodeChannel: encodeWithSharp,
      });
      return capture;
    }),
  );
  printLines([
    ...summaryLines(summary, frames.length),
    ...notes.map((note) => `Note: ${note}`),
    `Wrote ${frames.length} frame${frames.length === 1 ? "" : "s"} to ${out}`,
  ]);
}
