import { sum } from "d3-array";
import { type ReactNode, useMemo } from "react";
import type { Progress } from "../../../exploration/exploration.ts";
import { GAUSSIAN_FLOATS } from "../../../splat/gaussians.ts";
import { PALETTE } from "../../palette.ts";
import { Fact, Section } from "../../panels/parts.tsx";
import { Plot } from "../../panels/plot.tsx";
import { selectIsCapture, selectLive, useExplore } from "../state/store.ts";

const PLOTS = {
  coverage: {
    name: "Coverage",
    factor: 100,
    unit: "%",
    colour: PALETTE.measured,
    range: [0, 100] as [number, number],
  },
  psnr: { name: "PSNR", factor: 1, unit: "dB", colour: PALETTE.generated, range: undefined },
};

export function MapProgress(): ReactNode {
  const progress = useExplore((explore) => selectLive(explore)?.progress);
  const isCapture = useExplore(selectIsCapture);
  if (!progress) return null;
  return (
    <>
      {!isCapture && <Curve progress={progress} figure="coverage" />}
      <Curve progress={progress} figure="psnr" of={isCapture ? "keyframes" : "novel views"} />
      <MapFacts />
    </>
  );
}

function Curve({
  progress,
  figure,
  of,
}: {
  progress: readonly Progress[];
  figure: keyof typeof PLOTS;
  of?: string;
}): ReactNode {
  // The final figures come after the polish, and from more views.
  const isRunning = useExplore(({ running }) => Boolean(running));
  const { name, factor, unit, colour, range } = PLOTS[figure];
  const { frames, values } = useMemo(() => {
    const points = progress.filter((point) => Number.isFinite(point[figure]));
    return {
      frames: points.map(({ frames }) => frames),
      values: points.map((point) => factor * Number(point[figure])),
    };
  }, [progress, figure, factor]);
  return (
    <Section
      title={of ? `${name}, ${of}` : name}
      aside={isRunning && values.length > 0 && `${values.at(-1)?.toFixed(1)} ${unit}`}
    >
      {values.length > 0 ? (
        <Plot name={`${name} against frames`} x={frames} series={[{ name, colour, values }]} range={range} />
      ) : (
        <p className="quiet">Not measured yet.</p>
      )}
    </Section>
  );
}

function MapFacts(): ReactNode {
  const floats = useExplore((explore) => selectLive(explore)?.gaussians.length ?? 0);
  const planes = useExplore((explore) => selectLive(explore)?.graph.planes) ?? [];
  return (
    <Section title="Map">
      <dl>
        <Fact name="Gaussians">{(floats / GAUSSIAN_FLOATS).toLocaleString("en")}</Fact>
        <Fact name="Planes">
          {planes.length}, {planes.filter(({ structural }) => structural).length} structural
        </Fact>
        <Fact name="Gap targets">{sum(planes, ({ gaps }) => gaps.length)}</Fact>
      </dl>
    </Section>
  );
}
