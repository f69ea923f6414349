import { PRESETS, type Settings, samplingOf } from "./settings.ts";

/** The distilled mode's four steps. Helpers join the first half, as they do the paper's first 15 of 25. */
const PREVIEW = { steps: 4, fusedSteps: 2 };

/**
 * The same settings for the pack with this id. `best` samples in a way that was tuned for the built-in pack,
 * with less noise and merged evidence. A converted pack is sampled as published under either preset.
 */
export function withPack(settings: Settings, pack: string, distilled = false): Settings {
  const { seed, fusion } = settings;
  const sampling = samplingOf(PRESETS[pack ? "paper" : settings.preset]);
  return { ...settings, ...sampling, ...(distilled && PREVIEW), seed, fusion, pack, distilled };
}
