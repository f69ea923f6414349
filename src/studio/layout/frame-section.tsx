import { Camera, Maximize2, X } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import type { FrameComparison } from "../../inspection/layout/compare-frame.ts";
import { MATCH_METRES, RESIDUAL_RAMPS } from "../../inspection/layout/residual-ramps.ts";
import type { Scene } from "../../pipeline/scene.ts";
import { ask, useCanAsk } from "../engine/ask.ts";
import { useHoldsFrames } from "../engine/held-frames.ts";
import { objectLabel } from "../panels/format.ts";
import { Legend } from "../panels/legend.tsx";
import { Fact, Section } from "../panels/parts.tsx";
import { Picture, Thumbnail } from "../panels/thumbnail.tsx";
import { Tool } from "../panels/tool.tsx";
import { lookThrough, showFrame, useView } from "../state/view.ts";
import { lengthLabel } from "./labels.ts";
import { useLayout } from "./layout-state.ts";
import { useEditable } from "./pose-section.tsx";
import { standing, toEngine } from "./standing.ts";
import { useLatest } from "./use-latest.ts";

const CAPTIONS = { photo: "Photo", render: "Render", color: "Colour residual", depth: "Depth residual" };
const { color, depth } = RESIDUAL_RAMPS;
const RAMPS = [
  { name: "Colour", ends: [0, color.most], colourAt: color.colourAt },
  { name: "Depth", ends: [`${lengthLabel(depth.most)} near`, "far"], colourAt: depth.colourAt },
];
const share = (value: number): string =>
  Number.isNaN(value) ? "Not in view" : `${(100 * value).toFixed(1)}%`;

/** The filmstrip's frame beside a render of the objects as the viewport poses them. */
export function FrameSection({ scene }: { scene: Scene }): ReactNode {
  const frame = useView(({ frame }) => Math.min(frame, scene.survey.views.length - 1));
  const posed = useView(({ posed }) => posed);
  const object = useEditable();
  const only = object?.id;
  const anchor = object?.anchor;
  // The filmstrip's frame may not show a newly selected object at all.
  useEffect(() => {
    if (anchor !== undefined && !useView.getState().lookingThrough) showFrame(anchor);
  }, [anchor]);
  const canAsk = useCanAsk();
  const holdsFrames = useHoldsFrames();
  const [isAsked, setAsked] = useState(false);
  const isWanted = canAsk && (holdsFrames || isAsked);
  // Renders would wait behind a fit, and take the GPU from it.
  const isMoving = useLayout(({ fitting, playhead }) =>
    Boolean(fitting || (playhead && playhead.at < playhead.to)),
  );
  const compare = useCallback(
    () => toEngine.send(standing(scene, posed), (posted) => ask("compareFrame", posted, frame, only)),
    [scene, posed, frame, only],
  );
  const request = useRef(compare);
  if (!isMoving) request.current = compare;
  const { value, error, isStale } = useLatest(isWanted ? request.current : undefined);
  const [isLarge, setLarge] = useState(false);
  const { name } = scene.survey.views[frame];
  return (
    <Section title="Frame" aside={name}>
      {value ? <Pictures comparison={value} isStale={isStale || isMoving} /> : <Thumbnail frame={frame} />}
      {canAsk && !value && !error && (
        <button type="button" disabled={isWanted} onClick={() => setAsked(true)}>
          {isWanted
            ? holdsFrames
              ? "Rendering…"
              : "Reading the capture…"
            : "Show the render and the residuals"}
        </button>
      )}
      {error && <p className="note">{error}</p>}
      {!canAsk && <p className="quiet">The render and the residuals need the capture, and WebGPU.</p>}
      {value && (
        <dl>
          <Fact name={`Mask overlap, ${object ? objectLabel(object) : "all objects"}`}>
            {share(value.overlap)}
          </Fact>
          <Fact name={`Depth within ${lengthLabel(MATCH_METRES)}`}>{share(value.matched)}</Fact>
          <Fact name="Colour error">{share(value.colorError)}</Fact>
        </dl>
      )}
      <div className="row">
        <Tool icon={Camera} name="Look through it" onClick={() => lookThrough(frame)} />
        {value && <Tool icon={Maximize2} name="Enlarge" onClick={() => setLarge(true)} />}
      </div>
      {value && isLarge && (
        <dialog
          className="panel large-frame"
          aria-label={`Frame ${name}`}
          ref={showModal}
          onClose={() => setLarge(false)}
        >
          <header>
            <h2>{name}</h2>
            <button type="button" className="plain icon" aria-label="Close" onClick={() => setLarge(false)}>
              <X />
            </button>
          </header>
          <Pictures comparison={value} isStale={isStale} />
        </dialog>
      )}
    </Section>
  );
}

const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

function Pictures({
  comparison: { pictures },
  isStale,
}: {
  comparison: FrameComparison;
  isStale: boolean;
}): ReactNode {
  return (
    <>
      <div className="frame-pictures" aria-busy={isStale}>
        {Object.entries(CAPTIONS).map(([key, caption]) => (
          <figure key={key}>
            <Picture image={pictures[key as keyof typeof CAPTIONS]} role="img" aria-label={caption} />
            <figcaption className="quiet">{caption}</figcaption>
          </figure>
        ))}
      </div>
      <Legend ramps={RAMPS} />
    </>
  );
}
