import type { Summary } from "../capture/check/summary.ts";
import { passesIn } from "../flow/fusion-record.ts";
import { toRows } from "../geometry/transform.ts";
import type { Scene } from "../pipeline/scene.ts";

export interface Report extends Pick<Scene, "adapter" | "settings" | "seconds"> {
  version: 1;
  capture: { name: string; format: string } & Partial<Summary>;
  sceneFromCapture: number[][];
  objects: { id: number; name: string; anchor: number | null; helpers: number[]; leftOut?: string }[];
  notes: string[];
  frames: { index: number; name: string }[];
}

/** The contents of `report.json`. Frames are counted among the capture's usable ones, from 0. */
export function reportOf({ survey, objects, leftOut, settings, adapter, seconds }: Scene): Report {
  const frame = (view: number): number => survey.views[view].index;
  return {
    version: 1,
    capture: { name: survey.name, format: survey.format, ...survey.summary },
    sceneFromCapture: toRows(survey.sceneFromCapture),
    adapter,
    settings,
    seconds,
    objects: [
      ...objects.map(({ id, name, anchor, helpers, fusion }) => ({
        id,
        name,
        anchor: frame(anchor),
        helpers: helpers.map(frame),
        modelPasses: fusion && passesIn(fusion),
      })),
      ...leftOut.map(({ id, name, reason }) => ({ id, name, anchor: null, helpers: [], leftOut: reason })),
    ].sort((a, b) => a.id - b.id),
    notes: survey.notes,
    frames: survey.views.map(({ index, name }) => ({ index, name })),
  };
}
