import "uplot/dist/uPlot.min.css";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import UPlot from "uplot";
import { PALETTE } from "../palette.ts";
import { Legend } from "./legend.tsx";

const FONT = '10px "Inter Variable", system-ui, sans-serif';
const AXIS: UPlot.Axis = {
  stroke: PALETTE.neutral,
  font: FONT,
  grid: { stroke: `${PALETTE.neutral}26`, width: 1 },
  ticks: { show: false },
  gap: 3,
};
const WHOLE_STEPS = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);

export interface Series {
  name: string;
  /** As #rrggbb. */
  colour: string;
  /** Null leaves a gap. */
  values: ArrayLike<number | null>;
  dashed?: boolean;
}

/** A place on a plot or a scrubber that deserves a name. */
export interface Mark {
  at: number;
  label: string;
}

interface PlotProps {
  /** What is plotted against what, for those who cannot see it. */
  name: string;
  /** Rising whole numbers: frames, steps or iterations. */
  x: ArrayLike<number>;
  series: Series[];
  /** Of the values. Without it, it follows them. */
  range?: [number, number];
  log?: boolean;
  height?: number;
  /** The x that is on view elsewhere. */
  cursor?: number;
  marks?: Mark[];
  format?(value: number): string;
  /** Told the x that is clicked or dragged over. */
  onPick?(x: number): void;
}

const short = (value: number): string =>
  value && Math.abs(value) < 0.01 ? value.toExponential(0) : String(Number(value.toPrecision(3)));

/** Curves. Several get a legend, with their values under the pointer or at the cursor. */
export function Plot(props: PlotProps): ReactNode {
  const { name, x, series, range, log, height = 96, cursor, marks = [], format = short, onPick } = props;
  const box = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<UPlot>();
  const [hovered, setHovered] = useState<number | null>();
  const drawLines = useEffectEvent((on: UPlot) => {
    for (const { at, label } of marks) drawLine(on, at, PALETTE.neutral, label);
    if (cursor !== undefined) drawLine(on, cursor, PALETTE.selection);
  });
  const shape = JSON.stringify([series.map(({ colour, dashed }) => [colour, dashed]), range, log, height]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `shape` stands for the options
  useEffect(() => {
    const element = box.current as HTMLDivElement;
    const options: UPlot.Options = {
      width: element.clientWidth,
      height,
      padding: [6, 10, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: (_, first, last) => [first ?? 0, Math.max(last ?? 0, (first ?? 0) + 1)] },
        y: { ...(range && { range }), ...(log && { distr: 3 }) },
      },
      axes: [
        { ...AXIS, size: 18, space: 36, incrs: WHOLE_STEPS },
        {
          ...AXIS,
          size: 34,
          space: 18,
          values: (_, ticks) => ticks.map((at) => (at === null ? "" : short(at))),
        },
      ],
      series: [
        {},
        ...series.map(({ colour, dashed }) => ({
          stroke: colour,
          width: 1.5,
          dash: dashed ? [4, 3] : undefined,
          fill: series.length === 1 && !log ? `${colour}22` : undefined,
          points: { size: 4, space: 16 },
        })),
      ],
      hooks: { draw: [(on) => drawLines(on)], setCursor: [(on) => setHovered(on.cursor.idx)] },
    };
    const made = new UPlot(options, [[], ...series.map(() => [])], element);
    setPlot(made);
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [shape]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: setting the data draws the cursor and the marks too
  useEffect(() => {
    const drawable = (value: number | null): number | null =>
      value !== null && Number.isFinite(value) && (!log || value > 0) ? value : null;
    if (plot?.series.length === series.length + 1)
      plot.setData([Array.from(x), ...series.map(({ values }) => Array.from(values, drawable))]);
  }, [plot, x, series, log, cursor, marks]);

  const pick = ({ buttons, clientX }: { buttons: number; clientX: number }): void => {
    if (buttons !== 1 || !plot || x.length === 0) return;
    onPick?.(x[plot.posToIdx(clientX - plot.over.getBoundingClientRect().left)]);
  };
  const at = hovered ?? (cursor === undefined ? x.length - 1 : Array.from(x).indexOf(cursor));
  const items = series.map(({ name, colour, values }) => ({
    name,
    colour,
    value: Number.isFinite(values[at]) ? format(values[at] as number) : undefined,
  }));
  return (
    <div className="plot">
      <div ref={box} role="img" aria-label={name} onPointerDown={pick} onPointerMove={pick} />
      {series.length > 1 && <Legend items={items} />}
    </div>
  );
}

/** A labelled line is dashed. */
function drawLine(plot: UPlot, at: number, colour: string, label?: string): void {
  const { ctx, bbox } = plot;
  const x = plot.valToPos(at, "x", true);
  const pixel = UPlot.pxRatio;
  ctx.save();
  Object.assign(ctx, { strokeStyle: colour, fillStyle: colour, lineWidth: pixel, textBaseline: "top" });
  ctx.setLineDash(label ? [3 * pixel, 3 * pixel] : []);
  ctx.beginPath();
  ctx.moveTo(x, bbox.top);
  ctx.lineTo(x, bbox.top + bbox.height);
  ctx.stroke();
  const side = x > bbox.left + bbox.width / 2 ? -1 : 1;
  ctx.font = FONT.replace("10", String(10 * pixel));
  ctx.textAlign = side > 0 ? "left" : "right";
  ctx.fillText(label ?? "", x + 4 * side * pixel, bbox.top);
  ctx.restore();
}
