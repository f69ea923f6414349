import type { Mesh } from "../../geometry/mesh.ts";
import type { CaptureFrame } from "../capture.ts";
import { mapAhead } from "../map-ahead.ts";
import { isShellLabel } from "../shell-labels.ts";
import type { LabelledScan } from "./find-labels.ts";

const MAX_FRAMES_ASKED = 50;

/** The scan's objects, each whole, but for the room's own parts and for what the frames do not show. */
export async function cutTruth(
  scan: LabelledScan,
  frames: readonly CaptureFrame[],
): Promise<Map<number, Mesh[]>> {
  const stride = Math.ceil(frames.length / MAX_FRAMES_ASKED);
  const asked = frames.filter((_, i) => i % stride === 0);
  const shown = new Uint8Array(2 ** 16);
  for await (const [, stored] of mapAhead(asked, async (frame) => frame.stored?.())) {
    for (const id of stored?.ids?.values ?? []) shown[id] = 1;
  }
  const names = await scan.names();
  const objects = [...(await scan.parts())].filter(
    ([id]) => id && shown[id] && !isShellLabel(names[id] ?? ""),
  );
  return new Map(objects.map(([id, mesh]) => [id, [mesh]]));
}
