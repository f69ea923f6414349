import { union } from "d3-array";
import type { Settings } from "../../pipeline/settings.ts";

export type Row = [name: string, left: string, right: string];

const NAMES: Partial<Record<string, string>> = {
  firstFusedStep: "Fuse from",
  fusedSteps: "Fuse until",
  layoutMethod: "Layout",
  pack: "Model",
};

/** The settings in which two runs differ. Where their presets differ, so does all that a preset sets. */
export function settingDifferences(
  left: Settings,
  right: Settings,
  presets: Record<string, Settings>,
): Row[] {
  const [a, b] = [left, right].map(flatten);
  const [presetA, presetB] = [left, right].map(({ preset }) => flatten(presets[preset]));
  const isImplied = (key: string): boolean =>
    key !== "preset" && a.get(key) === presetA.get(key) && b.get(key) === presetB.get(key);
  return [...union(a.keys(), b.keys())]
    .filter((key) => a.get(key) !== b.get(key) && !isImplied(key))
    .map((key) => [nameOf(key), a.get(key) || "–", b.get(key) || "–"]);
}

function flatten(settings: object): Map<string, string> {
  const entries = (value: unknown, path: string[]): [string, string][] =>
    typeof value === "object" && value && !Array.isArray(value)
      ? Object.entries(value).flatMap(([key, inner]) => entries(inner, [...path, key]))
      : [[path.join(" "), Array.isArray(value) ? value.join(", ") : String(value)]];
  return new Map(entries(settings, []));
}

function nameOf(key: string): string {
  const words = key.replace(/^objects/, "object").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return NAMES[key] ?? words[0].toUpperCase() + words.slice(1);
}
