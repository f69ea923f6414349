import type { ReactNode } from "react";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import { turningPoints } from "../../inspection/fusion/read-trace.ts";
import { Scrubber } from "../panels/scrubber.tsx";
import { sourceName } from "./labels.ts";
import { scrubTo, useInspected, useMoment } from "./state.ts";

export function Timeline(): ReactNode {
  const trace = useInspected()?.trace;
  return trace && <Steps trace={trace} />;
}

function Steps({ trace }: { trace: FusionTrace }): ReactNode {
  const { position, stage, step } = useMoment(trace);
  const { steps } = trace.stages[stage];
  const { sources } = steps[step];
  const first = trace.views.findIndex(({ source }) => source === sources[0]);
  const who = sources.length > 1 ? `${sources.length} views` : sourceName(first, sources[0]).toLowerCase();
  return (
    <div className="fusion-timeline">
      <Scrubber
        name="Sampling step"
        value={position}
        max={2 * steps.length - 1}
        onChange={scrubTo}
        marks={turningPoints(trace.stages.map(({ steps }) => steps))}
        label={`Stage ${stage + 1}, step ${step + 1} of ${steps.length}, ${who}`}
        perSecond={6}
      />
    </div>
  );
}
