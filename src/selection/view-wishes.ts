/** What the user asks of one object's views, whichever selector chooses the rest. */
export interface ViewWishes {
  anchor?: number;
  /** Helpers that are taken before any other. */
  pinned?: number[];
  banned?: number[];
}

/** Why the wishes cannot be met, if so. `frames` are those that show the object. */
export function conflictIn(
  { anchor, pinned = [], banned = [] }: ViewWishes,
  frames: readonly number[],
  helperCount: number,
  nameOf: (frame: number) => string,
): string | undefined {
  for (const frame of anchor === undefined ? pinned : [anchor, ...pinned]) {
    const role = frame === anchor ? "its anchor" : "a pinned helper";
    if (!frames.includes(frame)) return `${nameOf(frame)} does not show it, so it cannot be ${role}.`;
    if (banned.includes(frame)) return `${nameOf(frame)} is both banned and ${role}.`;
  }
  const pins = new Set(pinned.filter((frame) => frame !== anchor)).size;
  if (pins > helperCount) return `${pins} of its helpers are pinned, and the settings allow ${helperCount}.`;
  return frames.every((frame) => banned.includes(frame)) ? "every frame that shows it is banned." : undefined;
}
