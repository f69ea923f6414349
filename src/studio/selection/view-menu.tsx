import { Anchor, ArrowLeftRight, Ban, Camera, Pin, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { conflictIn, type ViewWishes } from "../../selection/view-wishes.ts";
import { selectCanAsk } from "../engine/ask.ts";
import { viewName } from "../palette.ts";
import { MenuButton, MenuItem } from "../panels/menu.tsx";
import { type Studio, selectSettings, useStudio } from "../state/store.ts";
import { lookThrough } from "../state/view.ts";
import { type ShownViews, tryWishes } from "./shown-views.ts";
import { ban, makeAnchor, pin, release, swap } from "./wish-changes.ts";

/** A later run leaves a locked object as it is. */
export const canChangeViews = (studio: Studio, id: number): boolean =>
  selectCanAsk(studio) && !studio.shown?.objects.some((object) => object.id === id && object.locked);

/** What the user has asked of a frame. */
export function wishFor(
  { anchor, pinned, banned }: ViewWishes,
  frame: number,
): "pinned" | "banned" | undefined {
  if (banned?.includes(frame)) return "banned";
  return anchor === frame || pinned?.includes(frame) ? "pinned" : undefined;
}

export function ViewMenu({
  views,
  frame,
  name,
}: {
  views: ShownViews;
  frame: number;
  name: string;
}): ReactNode {
  return (
    <MenuButton className="plain icon" label={null} aria-label={`Options for ${name}`}>
      <MenuItem onClick={() => lookThrough(frame)}>
        <Camera /> Look through it
      </MenuItem>
      <hr />
      <Changes views={views} frame={frame} />
    </MenuButton>
  );
}

function Changes({ views, frame }: { views: ShownViews; frame: number }): ReactNode {
  const { id, wishes, chosen, anchor, coverage } = views;
  const canChange = useStudio((studio) => canChangeViews(studio, id));
  const helperCount = useStudio((studio) => selectSettings(studio).helpers);
  const wish = wishFor(wishes, frame);
  const item = (icon: ReactNode, name: string, changed: ViewWishes): ReactNode => {
    const conflict = conflictIn(changed, [...coverage.frames], helperCount, (other) => `frame ${other}`);
    return (
      <MenuItem key={name} disabled={!canChange || Boolean(conflict)} onClick={() => tryWishes(id, changed)}>
        {icon} {name} {conflict && <small>Then {conflict}</small>}
      </MenuItem>
    );
  };
  return (
    <>
      {wish && item(<Undo2 />, wish === "banned" ? "Allow" : "Unpin", release(wishes, frame))}
      {wish !== "pinned" && item(<Pin />, "Pin", (frame === anchor ? makeAnchor : pin)(wishes, frame))}
      {frame !== anchor && item(<Anchor />, "Make it the anchor", makeAnchor(wishes, frame))}
      {chosen.map(
        (out, rank) =>
          out !== frame &&
          item(
            <ArrowLeftRight />,
            `Swap with ${viewName(rank).toLowerCase()}`,
            swap(wishes, views, out, frame),
          ),
      )}
      {wish !== "banned" && item(<Ban />, "Ban", ban(wishes, frame))}
    </>
  );
}
