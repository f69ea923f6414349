import type { ReactNode } from "react";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import { viewColour } from "../palette.ts";
import { Section } from "../panels/parts.tsx";
import { Picture } from "../panels/thumbnail.tsx";
import { sourceName } from "./labels.ts";
import { changeView, useFusionView } from "./state.ts";

export function GhostSection({ trace: { views } }: { trace: FusionTrace }): ReactNode {
  const ghosts = useFusionView(({ ghosts }) => ghosts);
  if (views.some(({ alone }) => !alone)) return null;
  const toggle = (view: number): void =>
    changeView({
      ghosts: ghosts.includes(view) ? ghosts.filter((other) => other !== view) : [...ghosts, view],
    });
  return (
    <Section title="Each view alone">
      <p className="quiet">What one view generates from the same seed, as a ghost over the fused shape.</p>
      <div className="fusion-ghosts">
        {views.map(({ source, picture: { camera, pixels } }, view) => (
          <button
            key={source}
            type="button"
            className="plain"
            aria-pressed={ghosts.includes(view)}
            onClick={() => toggle(view)}
          >
            <span className="fusion-picture" style={{ color: viewColour(view) }}>
              <Picture image={{ ...camera, pixels }} aria-hidden />
            </span>
            {sourceName(view, source)}
          </button>
        ))}
      </div>
    </Section>
  );
}
