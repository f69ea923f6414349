import type { ObjectViews } from "../../pipeline/scene.ts";
import type { ViewWishes } from "../../selection/view-wishes.ts";

/** With every key, so that it also clears what the settings held. */
export function wishesOf({
  anchor,
  pinned = [],
  banned = [],
}: ViewWishes = {}): Required<Omit<ViewWishes, "anchor">> & ViewWishes {
  return { anchor, pinned, banned };
}

/** The selector decides about the frame again. */
export function release(wishes: ViewWishes, frame: number): ReturnType<typeof wishesOf> {
  const { anchor, pinned, banned } = wishesOf(wishes);
  return {
    anchor: anchor === frame ? undefined : anchor,
    pinned: pinned.filter((other) => other !== frame),
    banned: banned.filter((other) => other !== frame),
  };
}

export const makeAnchor = (wishes: ViewWishes, frame: number): ViewWishes => ({
  ...release(wishes, frame),
  anchor: frame,
});

export function pin(wishes: ViewWishes, frame: number): ViewWishes {
  const free = release(wishes, frame);
  return { ...free, pinned: [...free.pinned, frame] };
}

export function ban(wishes: ViewWishes, frame: number): ViewWishes {
  const free = release(wishes, frame);
  return { ...free, banned: [...free.banned, frame].sort((a, b) => a - b) };
}

/** The frame takes a chosen view's place, and the other views stay as they are. */
export function swap(
  wishes: ViewWishes,
  { anchor, helpers }: Pick<ObjectViews, "anchor" | "helpers">,
  out: number,
  frame: number,
): ViewWishes {
  const [first, ...pinned] = [anchor, ...helpers].map((view) =>
    view === out ? frame : view === frame ? out : view,
  );
  return { ...release(wishes, frame), anchor: first, pinned };
}
