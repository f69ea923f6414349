import "uplot/dist/uPlot.min.css";
import { type ReactNode, useEffect, useRef } from "react";
import UPlot from "uplot";
import { PALETTE } from "../../palette.ts";

const HEIGHT = 96;
const AXIS: UPlot.Axis = {
  stroke: PALETTE.neutral,
  font: '10px "Inter Variable", system-ui, sans-serif',
  grid: { stroke: `${PALETTE.neutral}26`, width: 1 },
  ticks: { show: false },
  gap: 3,
};

interface PlotProps {
  name: string;
  colour: string;
  frames: number[];
  values: number[];
  /** Of the values. Without it, it follows them. */
  range?: [number, number];
}

/** A figure against the frames taken. */
export function Plot({ name, colour, frames, values, range }: PlotProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot>(null);
  useEffect(() => {
    const element = box.current as HTMLDivElement;
    const options: UPlot.Options = {
      width: element.clientWidth,
      height: HEIGHT,
      padding: [6, 10, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_, __, last) => [0, Math.max(10, last ?? 0)] },
        y: range ? { range } : {},
      },
      axes: [
        { ...AXIS, size: 18, space: 44 },
        { ...AXIS, size: 28, space: 18 },
      ],
      series: [{}, { stroke: colour, width: 1.5, fill: `${colour}22`, points: { size: 4, space: 16 } }],
    };
    const made = new UPlot(options, [[], []], element);
    plot.current = made;
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [colour, range]);
  useEffect(() => plot.current?.setData([frames, values]), [frames, values]);
  return <div ref={box} className="plot" role="img" aria-label={`${name} against frames`} />;
}
