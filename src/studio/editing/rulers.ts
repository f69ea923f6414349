import { create } from "zustand";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Ruler } from "../../pipeline/scene.ts";
import { useStudio } from "../state/store.ts";
import { editScene } from "./edits.ts";

/** `start` is the first end of a ruler that waits for its second. */
export const useMeasuring = create<{ on: boolean; start?: Vec3 }>(() => ({ on: false }));

export const stopMeasuring = (): void => useMeasuring.setState({ on: false }, true);
export const toggleMeasuring = (): void =>
  useMeasuring.setState(({ on }) => ({ on: !on && !useStudio.getState().run }), true);

const rulers = (): Ruler[] => useStudio.getState().shown?.rulers ?? [];

export function markPoint(point: Vec3): void {
  const { start } = useMeasuring.getState();
  useMeasuring.setState({ start: start ? undefined : point });
  if (start) editScene({ rulers: [...rulers(), [start, point]] }, "Measure");
}

export const removeRuler = (ruler: Ruler): void =>
  editScene({ rulers: rulers().filter((other) => other !== ruler) }, "Remove a measurement");

export function lengthLabel([from, to]: Ruler): string {
  const metres = vec3.distance(from, to);
  return metres < 1 ? `${(metres * 100).toFixed(1)} cm` : `${metres.toFixed(3)} m`;
}
