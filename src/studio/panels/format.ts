import { FUSION_RULES } from "../../flow/fusion-rules.ts";
import { PRESETS, type Settings } from "../../pipeline/settings.ts";
import type { Model } from "../engine/model.ts";

export const objectLabel = ({ id, name }: { id: number; name: string }): string => name || `Object ${id}`;

export const countLabel = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const LAYOUT_LABELS: Record<Settings["layoutMethod"], string> = {
  "gauss-newton": "Gauss-Newton",
  adam: "Adam (the paper's)",
  bp: "BP (baseline)",
  icp: "ICP (baseline)",
};

/** A pack by its id alone, which is all that settings hold. */
export const packLabel = (id: string): string => (id ? `Pack ${id.slice(0, 6)}` : "Built-in");

export function runLabel(settings: Settings, models?: readonly Model[]): string {
  const { preset, fusion, seed, triangles, layoutMethod, stretch } = settings;
  const method = LAYOUT_LABELS[layoutMethod].replace(/ \(.*/, "");
  if (models) {
    const ids = models.flatMap(({ ids }) => ids);
    const what = ids.length === 1 ? `${models[0].name} on ${ids[0]}` : countLabel(ids.length, "placed model");
    return `${what}, ${method}${stretch ? ", per-axis scale" : ""}, seed ${seed}`;
  }
  const layout = layoutMethod === PRESETS[preset].layoutMethod ? "" : `, ${method}`;
  const budget = triangles === PRESETS[preset].triangles ? "" : `, ${countLabel(triangles, "triangle")}`;
  const model = settings.pack && `${packLabel(settings.pack)}${settings.distilled ? " preview" : ""}, `;
  return `${model}${FUSION_RULES[fusion]}, seed ${seed}${layout}${budget}`;
}

export function durationLabel(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
