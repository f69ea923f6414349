import { type ObjectSettings, PRESETS, type Settings } from "./settings.ts";
import { withPack } from "./with-pack.ts";

/** The settings under which one object is selected, generated and finished. */
export function settingsFor(settings: Settings, id: number): Settings {
  const { preset = settings.preset, seed = settings.seed } = settings.objects[id] ?? {};
  if (preset === settings.preset) return { ...settings, seed };
  const { measuredSurface } = PRESETS[preset];
  return withPack({ ...settings, preset, seed, measuredSurface }, settings.pack, settings.distilled);
}

/** With these changes to one object. What is undefined or empty goes, so that equal settings are written alike. */
export function withObjectSettings(settings: Settings, id: number, changes: ObjectSettings): Settings {
  const { [id]: before, ...others } = settings.objects;
  const own = Object.entries({ ...before, ...changes }).filter(
    ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
  );
  return { ...settings, objects: own.length > 0 ? { ...others, [id]: Object.fromEntries(own) } : others };
}
