import type { Named, Registry } from "../../extensions/registry.ts";
import { RULES } from "../../flow/fusion-rules.ts";
import { type ObjectSettings, PRESETS, type Settings } from "../../pipeline/settings.ts";
import { withPack } from "../../pipeline/with-pack.ts";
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
  const weights = Object.entries(settings.lossWeights)
    .map(([name, weight]) => `, ${name} weight ${weight}`)
    .join("");
  if (models) {
    const ids = models.flatMap(({ ids }) => ids);
    const what = ids.length === 1 ? `${models[0].name} on ${ids[0]}` : countLabel(ids.length, "placed model");
    return `${what}, ${method}${stretch ? ", per-axis scale" : ""}${weights}, seed ${seed}`;
  }
  const layout = layoutMethod === PRESETS[preset].layoutMethod ? "" : `, ${method}`;
  const budget = triangles === PRESETS[preset].triangles ? "" : `, ${countLabel(triangles, "triangle")}`;
  const model = settings.pack && `${packLabel(settings.pack)}${settings.distilled ? " preview" : ""}, `;
  const own = Object.entries(settings.objects).map(
    ([id, own]) => `; object ${id}: ${objectSettingsLabel(own)}`,
  );
  return `${model}${RULES.labelOf(fusion)}, seed ${seed}${samplingLabel(settings)}${layout}${weights}${budget}${own.join("")}`;
}

function samplingLabel(settings: Settings): string {
  const { selection, helpers, steps, firstFusedStep, fusedSteps } = settings;
  const usual = withPack(PRESETS[settings.preset], settings.pack, settings.distilled);
  return [
    selection !== usual.selection && `, views by ${selection}`,
    helpers !== usual.helpers && `, ${countLabel(helpers, "helper")}`,
    steps !== usual.steps && `, ${countLabel(steps, "step")}`,
    (firstFusedStep !== usual.firstFusedStep || fusedSteps !== usual.fusedSteps) &&
      `, fused ${firstFusedStep} to ${fusedSteps}`,
  ]
    .filter(Boolean)
    .join("");
}

export function objectSettingsLabel({ preset, seed, anchor, pinned, banned }: ObjectSettings): string {
  return [
    preset,
    seed !== undefined && `seed ${seed}`,
    anchor !== undefined && "chosen anchor",
    pinned && `${pinned.length} pinned`,
    banned && `${banned.length} banned`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** A registry's entries as choices, with one that a project names even if its extension is not loaded. */
export function choicesOf<T extends Named>(registry: Registry<T>, current: string): Record<string, string> {
  return Object.fromEntries([...registry.names, current].map((name) => [name, registry.labelOf(name)]));
}

export function durationLabel(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
