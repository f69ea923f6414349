import type { Scene } from "../../pipeline/scene.ts";
import type { Corrections } from "../../segmentation/corrections.ts";
import type { Result } from "../engine/model.ts";
import type { Source } from "../engine/source.ts";

const originals = new WeakMap<Source, Source>();

/** What each result was made from. The results of one capture differ in their corrections. */
export const resultSources = new WeakMap<Result, Source>();

/** Still the same capture, so its results and its models stay. */
export function withCorrections(source: Source, corrections: Corrections): Source {
  const corrected = { ...source, corrections };
  originals.set(corrected, originals.get(source) ?? source);
  return corrected;
}

/** A changed copy of a result, made from the same capture. */
export function revised(result: Result, changes: Partial<Scene>): Result {
  const copy = { ...result, ...changes };
  const source = resultSources.get(result);
  if (source) resultSources.set(copy, source);
  return copy;
}

export function originalOf(source?: Source): Source | undefined {
  return source && (originals.get(source) ?? source);
}
