import { deviation, groups, mean } from "d3-array";
import { STRATEGIES } from "../planning/strategies.ts";
import type { AblationRun } from "./ablate-exploration.ts";
import type { Figures } from "./exploration.ts";
import { FIGURE_FORMATS } from "./figure-facts.ts";

/** A row for each strategy: means and standard deviations over the seeds, and each seed's counts of frames. */
export function explorationTable(runs: readonly AblationRun[]): string[][] {
  const formats = Object.entries(FIGURE_FORMATS).filter(([key]) => key !== "clearance");
  const rows = groups(runs, ({ strategy }) => strategy).map(([strategy, own]) => [
    `${strategy}: ${STRATEGIES[strategy].label}`,
    ...formats.map(([key, [, factor, decimals]]) =>
      [mean, deviation]
        .flatMap((statistic) => statistic(own.map((run) => run[key as keyof Figures])) ?? [])
        .map((value) => (value * factor).toFixed(decimals))
        .join(" ± "),
    ),
    ...(["framesTo90", "framesTo95", "frames"] as const).map((key) =>
      own.map((run) => run[key] ?? "never").join(", "),
    ),
  ]);
  const headings = formats.map(([, [name, , , unit]]) => (unit ? `${name} (${unit})` : name));
  return [["Strategy", ...headings, "Frames to 90%", "Frames to 95%", "Frames taken"], ...rows];
}
