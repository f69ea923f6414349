import { FUSION_RULES } from "../../flow/fusion-rules.ts";
import { PRESETS, type Settings } from "../../pipeline/settings.ts";

export const objectLabel = ({ id, name }: { id: number; name: string }): string => name || `Object ${id}`;

export const countLabel = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function runLabel({ preset, fusion, seed, triangles }: Settings): string {
  const budget = triangles === PRESETS[preset].triangles ? "" : `, ${countLabel(triangles, "triangle")}`;
  return `${FUSION_RULES[fusion]}, seed ${seed}${budget}`;
}

export function durationLabel(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
