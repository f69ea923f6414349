import { Pin } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import type { Survey } from "../../pipeline/scene.ts";
import { coverageCurve } from "../../selection/coverage.ts";
import { ask } from "../engine/ask.ts";
import { useHoldsFrames } from "../engine/held-frames.ts";
import { useLatest } from "../layout/use-latest.ts";
import { VIEW_COLOURS, viewName } from "../palette.ts";
import { Picture, Thumbnail } from "../panels/thumbnail.tsx";
import { showFrame } from "../state/view.ts";
import { percent } from "./coverage-look.ts";
import { cropOf } from "./crop-of.ts";
import type { ShownViews } from "./shown-views.ts";
import { ViewMenu, wishFor } from "./view-menu.tsx";

/** The anchor and the helpers, cropped to the object. Where the engine has the frames they are sharp, and show its mask. */
export function ChosenViews({ views, survey }: { views: ShownViews; survey: Survey }): ReactNode {
  const { id, chosen, coverage, count, wishes } = views;
  const { total, covered } = coverageCurve(coverage);
  const crops = chosen.map((frame) => cropOf(coverage, frame, survey.views[frame].camera));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the crops follow from the coverage
  const askCloseUps = useCallback(() => ask("closeUps", id, crops), [coverage]);
  const closeUps = useLatest(useHoldsFrames() ? askCloseUps : undefined);
  return (
    <ol className="chosen-views" aria-label="Chosen views">
      {crops.map(({ frame, rectangle }, rank) => {
        const { name } = survey.views[frame];
        const closeUp = closeUps.isStale ? undefined : closeUps.value?.[rank];
        return (
          <li key={frame} data-later={rank >= count}>
            <button type="button" aria-label={`${viewName(rank)}: ${name}`} onClick={() => showFrame(frame)}>
              <Thumbnail frame={frame} crop={rectangle} colour={VIEW_COLOURS[rank]} badge={viewName(rank)}>
                {closeUp && <Picture image={closeUp} className="close-up" aria-hidden />}
              </Thumbnail>
            </button>
            <div className="frame-line">
              <FrameName name={name} />
              {wishFor(wishes, frame) && <Pin role="img" aria-label="Pinned" />}
              <span>
                {rank > 0 && "+"}
                {percent((covered[rank + 1] - covered[rank]) / total)}
              </span>
              <ViewMenu {...{ views, frame, name }} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}

/** Names differ at their ends, so a long one loses its start. */
export function FrameName({ name }: { name: string }): ReactNode {
  return (
    <span className="frame-name quiet" title={name}>
      <bdi>{name}</bdi>
    </span>
  );
}
