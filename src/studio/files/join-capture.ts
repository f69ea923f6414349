import { checkCapture } from "../../capture/check/check-capture.ts";
import { DEPTH_MODELS, type DepthModelKey } from "../../depth/depth-models.ts";
import type { Survey } from "../../pipeline/scene.ts";
import { mismatchOf } from "../../project/match-capture.ts";
import { openPicked } from "../engine/open-picked.ts";
import type { Picked, Source, SourceOptions } from "../engine/source.ts";
import { itemsOf, named } from "./picked-files.ts";

export type Joining = { source: Source; mismatch?: undefined } | { source?: undefined; mismatch: string };

/** What was dropped, read with the options that the survey was made with, if it is that survey's capture. */
export async function joinCapture(survey: Omit<Survey, "points">, picked: Picked): Promise<Joining> {
  const { masks, depthModel, ...plain } = survey.summary?.options ?? {};
  const options: SourceOptions = plain;
  let items = picked.loose ? itemsOf(picked.files) : [];
  const isOwnModel = depthModel !== undefined && !Object.hasOwn(DEPTH_MODELS, depthModel);
  if (depthModel && !isOwnModel) options.depthModel = depthModel as DepthModelKey;
  for (const [option, name] of [
    ["masks", masks],
    ["depthModel", isOwnModel && depthModel],
  ] as const) {
    if (!name) continue;
    // The command notes a whole path.
    const own = name.split(/[/\\]/).findLast(Boolean);
    const item = items.find((files) => named(files).name === own);
    if (!item)
      return { mismatch: `The project was made with ${own} too. Drop that and the capture together.` };
    options[option] = named(item);
    items = items.filter((other) => other !== item);
  }
  const capture = picked.loose ? named(items.flat()) : picked;
  const mismatch = await openPicked(capture, options)
    .then(async (opened) => mismatchOf(survey, await checkCapture(opened)))
    .catch(({ message }: Error) => message);
  return mismatch ? { mismatch } : { source: { ...capture, options } };
}
