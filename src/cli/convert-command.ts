import { writeNative } from "../capture/write-native.ts";
import { openCapturePath } from "./open-capture-path.ts";
import { writeAllOrNothing } from "./out-folder.ts";
import { oneLine, withProgress } from "./progress.ts";

const NAMES = ["transforms.json", "images", "depth", "instances", "masks"];

export async function convertCommand(path: string, out: string, signal: AbortSignal): Promise<void> {
  const capture = await openCapturePath(path);
  await writeAllOrNothing({ path: out, names: NAMES }, (write) =>
    withProgress((show) =>
      writeNative(capture, write, {
        signal,
        onProgress: (fraction) => show(`Converting from ${capture.format}`, fraction),
      }),
    ),
  );
  for (const note of capture.notes) console.log(oneLine(`Note: ${note}`));
  console.log(
    oneLine(`Wrote ${capture.frames.length} frame${capture.frames.length === 1 ? "" : "s"} to ${out}`),
  );
}
