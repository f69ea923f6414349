import { ChevronLeft, ChevronRight } from "lucide-react";
import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Survey } from "../../pipeline/scene.ts";
import { useView } from "../state/view.ts";
import type { Picture } from "./correction.worker.ts";
import { useCorrection } from "./correction-state.ts";
import { clickAt, strokeWith } from "./edit-actions.ts";
import { showFrame } from "./editor-session.ts";
import { tintByIds } from "./id-colour.ts";

const TINT = { selected: 0.6, other: 0.35 };
/** `Correction.brushRadius` is for a picture this wide. */
const BRUSH_WIDTH = 640;

export function stepFrame(steps: number): void {
  const { frame, survey } = useCorrection.getState();
  if (survey?.views[frame + steps]) void showFrame(frame + steps);
}

export function FrameView({ views }: Pick<Survey, "views">): ReactNode {
  const frame = useCorrection(({ frame }) => frame);
  const picture = useCorrection(({ picture }) => picture);
  return (
    <section className="panel frame-view" aria-label="Frame">
      <div className="frame-space">{picture && <Canvas picture={picture} frame={frame} />}</div>
      <div className="row">
        <button type="button" className="plain" aria-label="Previous frame" onClick={() => stepFrame(-1)}>
          <ChevronLeft />
        </button>
        <input
          type="range"
          aria-label="Frame number"
          max={views.length - 1}
          value={frame}
          onChange={({ target }) => showFrame(target.valueAsNumber)}
        />
        <button type="button" className="plain" aria-label="Next frame" onClick={() => stepFrame(1)}>
          <ChevronRight />
        </button>
        <span className="capture-name">{views[frame].name}</span>
      </div>
    </section>
  );
}

function Canvas({ picture, frame }: { picture: Picture; frame: number }): ReactNode {
  const { width, height } = picture.camera;
  const { tool, brushRadius, firstClick } = useCorrection();
  const selected = useView(({ selected }) => selected);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stroke, setStroke] = useState<number[][]>();
  const [hover, setHover] = useState<number[]>();
  useEffect(
    () => canvas.current?.getContext("2d")?.putImageData(overlaid(picture, selected), 0, 0),
    [picture, selected],
  );

  const brush = tool === "paint" || tool === "erase" ? tool : undefined;
  const radius = Math.max(1, (brushRadius * width) / BRUSH_WIDTH);
  const pixelOf = ({ clientX, clientY, currentTarget }: PointerEvent): number[] => {
    const box = currentTarget.getBoundingClientRect();
    return [((clientX - box.left) * width) / box.width, ((clientY - box.top) * height) / box.height];
  };
  const onDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const [x, y] = pixelOf(event);
    if (!brush) return void clickAt({ frame, x, y }, event.shiftKey);
    event.currentTarget.setPointerCapture(event.pointerId);
    setStroke([[x, y]]);
  };
  const onMove = (event: PointerEvent): void => {
    const pixel = pixelOf(event);
    setHover(pixel);
    setStroke((points) => points && [...points, pixel]);
  };
  const onUp = (): void => {
    if (brush && stroke) void strokeWith(brush, { frame, points: stroke, radius });
    setStroke(undefined);
  };
  return (
    <div
      className="frame-picture"
      style={{ aspectRatio: width / height, width: `min(100cqw, ${(100 * width) / height}cqh)` }}
    >
      <canvas
        ref={canvas}
        width={width}
        height={height}
        role="img"
        aria-label="The frame, with its masks"
        onPointerDown={onDown}
        onPointerMove={onMove}
        onPointerUp={onUp}
        onPointerCancel={() => setStroke(undefined)}
        onPointerLeave={() => setHover(undefined)}
      />
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden>
        {stroke && <polyline points={[stroke[0], ...stroke].join(" ")} strokeWidth={2 * radius} />}
        {brush && hover && <circle cx={hover[0]} cy={hover[1]} r={radius} />}
        {firstClick?.frame === frame && (
          <circle className="mark" cx={firstClick.x} cy={firstClick.y} r={width / 100} />
        )}
      </svg>
    </div>
  );
}

/** Each mask in its colour, with a solid edge. */
function overlaid({ camera: { width, height }, color, ids }: Picture, selected?: number): ImageData {
  const image = new ImageData(new Uint8ClampedArray(color), width, height);
  // The fourth byte was the depth's confidence.
  for (let i = 3; i < color.length; i += 4) image.data[i] = 255;
  const isEdge = (i: number): boolean =>
    [-width, -1, 1, width].some((step) => (ids[i + step] ?? ids[i]) !== ids[i]);
  tintByIds(image.data, 4, ids, (i) => (isEdge(i) ? 1 : ids[i] === selected ? TINT.selected : TINT.other));
  return image;
}
