import { type ReactNode, useMemo } from "react";
import { type Box3, Vector3 } from "three/webgpu";
import type { Survey } from "../../pipeline/scene.ts";
import { PALETTE, viewColour, viewName } from "../palette.ts";
import type { ShownObject } from "../state/preview.ts";
import { useView } from "../state/view.ts";
import { frustum } from "./frustum.ts";
import { Lines } from "./lines.tsx";

/** A frustum's depth as a share of the scene's diagonal. */
const DEPTH = { camera: 0.014, current: 0.028, chosen: 0.05 };

/** Every camera, and larger, the current frame's and the selected object's anchor and helpers. */
export function Frusta({
  survey: { views },
  objects,
  bounds,
  isMain,
}: {
  survey: Survey;
  objects: ShownObject[];
  bounds: Box3;
  isMain: boolean;
}): ReactNode {
  const { cameras, selected, frame, mode } = useView();
  const { anchor, helpers } = objects.find(({ id }) => id === selected) ?? {};
  const diagonal = bounds.getSize(new Vector3()).length();
  const all = useMemo(
    () => views.flatMap(({ camera }) => frustum(camera, diagonal * DEPTH.camera)),
    [views, diagonal],
  );
  const chosen = useMemo(
    () =>
      (anchor === undefined ? [] : [anchor, ...(helpers ?? [])]).map((view) =>
        frustum(views[view].camera, diagonal * DEPTH.chosen),
      ),
    [views, diagonal, anchor, helpers],
  );
  const current = useMemo(
    () => (views[frame] ? frustum(views[frame].camera, diagonal * DEPTH.current) : []),
    [views, frame, diagonal],
  );
  // The Views mode draws them itself, and in the Fusion mode they may lie over what is inspected.
  const showsChosen = !isMain || (mode !== "views" && (cameras || mode !== "fusion"));
  return (
    <>
      <group visible={cameras}>
        <Lines points={all} colour={PALETTE.neutral} width={1} />
        <Lines points={current} colour={PALETTE.neutral} width={2} />
      </group>
      <group visible={showsChosen}>
        {chosen.map((points, rank) => (
          <Lines
            key={viewName(rank)}
            points={points}
            colour={viewColour(mode === "fusion" ? rank : Math.min(rank, 1))}
            width={rank === 0 ? 2.2 : 1.8}
          />
        ))}
      </group>
    </>
  );
}
