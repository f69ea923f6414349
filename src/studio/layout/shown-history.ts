import { max } from "d3-array";
import { useMemo } from "react";
import { gapBetween } from "../../inspection/layout/displacement.ts";
import { historyOf, type LayoutHistory, lastStepOf, poseAt } from "../../layout/history.ts";
import type { ShownObject } from "../state/preview.ts";
import { selectSettings, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { useLayout } from "./layout-state.ts";

export interface ShownHistory {
  history?: LayoutHistory;
  source: "scene" | number;
  /** Whether steps are still arriving. */
  isLive: boolean;
}

/** A layout that is under way, or else the one that was asked for, the selected object's snap-back, or the scene's. */
export function useShownHistory(): ShownHistory {
  const shown = useStudio(({ shown }) => shown);
  const running = useStudio(({ run }) => run && (run.preview.steps ?? NO_STEPS));
  const method = useStudio((studio) => selectSettings(studio).layoutMethod);
  const selected = useView(({ selected }) => selected);
  const asked = useLayout(({ source }) => source);
  const fitting = useLayout(({ fitting }) => fitting);
  return useMemo(() => {
    const steps = running ?? fitting?.steps;
    if (steps)
      return {
        history: historyOf(method, steps),
        source: fitting?.ids.length === 1 ? fitting.ids[0] : "scene",
        isLive: true,
      };
    // Where the run moved nothing, a snap-back is all there is to replay.
    const wanted = asked ?? selected ?? (shown?.layout?.ids.length ? "scene" : undefined);
    const object = shown?.objects.find(({ id, refit }) => refit && id === (wanted ?? id));
    return { history: object?.refit ?? shown?.layout, source: object?.id ?? "scene", isLive: false };
  }, [shown, running, method, selected, asked, fitting]);
}

const NO_STEPS: never[] = [];
/** In metres: a turn of one radian, or a doubling in size, looks about as large as this shift. */
const LEVER = 0.4;

/** About how far the farthest of the objects goes between two steps, in metres. */
export function motionBetween(
  history: LayoutHistory,
  objects: readonly ShownObject[],
  from: number,
  to = lastStepOf(history),
): number {
  return (
    max(objects, ({ id, mesh }) => {
      const [before, after] = [from, to].map((step) => poseAt(history, id, step));
      if (!mesh || !before || !after) return 0;
      const { metres, degrees, scale } = gapBetween(mesh, before, after);
      return metres + LEVER * ((degrees * Math.PI) / 180 + Math.abs(Math.log2(scale)));
    }) ?? 0
  );
}
