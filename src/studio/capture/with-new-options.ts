import type { Source, SourceOptions } from "../engine/source.ts";

/** Corrections go by the frames' names, so they would take the place of new masks, or land on another folder's frames. */
export function withNewOptions(source: Source, options: SourceOptions): Source {
  const isSame = options.masks === source.options?.masks && options.folder === source.options?.folder;
  return { ...source, options, corrections: isSame ? source.corrections : undefined };
}
