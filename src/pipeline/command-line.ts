import { join } from "shlex";
import { AXES, type ImportOptions } from "../capture/check/import-options.ts";
import { toRows } from "../geometry/transform.ts";
import { PRESETS, type Settings } from "./settings.ts";
import { withPack } from "./with-pack.ts";

export interface Invocation {
  /** Its path, or `sample:<key>`. */
  capture: string;
  settings: Settings;
  options?: ImportOptions;
  /** The paths of the user's own models. With them, the command is `align`. */
  models?: readonly string[];
  /** The folder of the converted pack that the settings name. */
  pack?: string;
  /** The paths of the extensions that are loaded. */
  extensions?: readonly string[];
  out?: string;
}

type Flag = [name: string, value: unknown];

const LAYOUT_FLAGS = { seed: "--seed", selection: "--selection", layoutMethod: "--layout" };
const GENERATING_FLAGS = { ...LAYOUT_FLAGS, fusion: "--fusion", triangles: "--triangles" };

/** The command that runs with these settings and options, quoted for a POSIX shell. */
export function commandLine(invocation: Invocation): string {
  const {
    capture,
    settings,
    options = {},
    models,
    pack = "PACK",
    extensions = [],
    out = "result",
  } = invocation;
  const flags: Flag[] = [
    ["--out", out],
    ...extensions.map((path): Flag => ["--extension", path]),
    ["--preset", settings.preset],
    ["--pack", !models && settings.pack ? pack : undefined],
    ["--preview", (!models && settings.distilled) || undefined],
    ...changeFlags(settings, models ? LAYOUT_FLAGS : GENERATING_FLAGS, Boolean(models)),
    ...Object.entries(settings.lossWeights).map(([name, weight]): Flag => ["--loss", `${name}=${weight}`]),
    ...captureFlags(options),
  ];
  return join([
    "roomwright",
    models ? "align" : "reconstruct",
    ...[capture, ...(models ?? [])].map((path) => path.replace(/^-/, "./-")),
    ...flags.flatMap(([name, value]) =>
      value === undefined ? [] : value === true ? [name] : [name, `${value}`],
    ),
  ]);
}

/** Only what departs from the preset. `--set` reaches each setting that has no flag of its own. */
function changeFlags(settings: Settings, named: Record<string, string>, aligns: boolean): Flag[] {
  const { preset, pack, distilled, objects, measuredSurface, shell } = settings;
  const base = { ...withPack(PRESETS[preset], pack, distilled), ...(aligns && { measuredSurface, shell }) };
  const changes = Object.entries({ ...settings, objects: {}, lossWeights: {} }).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(base[name as keyof Settings]),
  );
  return [...changes, ...Object.entries(objects).map(([id, own]): Flag => [`objects.${id}`, own])].map(
    ([name, value]) => (named[name] ? [named[name], value] : ["--set", `${name}=${JSON.stringify(value)}`]),
  );
}

function captureFlags(options: ImportOptions): Flag[] {
  const { up, crop, depthIsRayLength } = options;
  return [
    ["--folder", options.folder],
    ["--masks", options.masks],
    ["--intrinsics", options.intrinsics],
    ["--depth-scale", options.depthUnitsPerMetre],
    [depthIsRayLength ? "--ray-depth" : "--no-ray-depth", depthIsRayLength === undefined ? undefined : true],
    ["--poses", options.poses],
    ["--depth-model", options.depthModel],
    ["--known-length", options.knownLength?.join("=")],
    ["--up", Object.keys(AXES).find((axis) => `${AXES[axis]}` === `${up}`) ?? up],
    ["--crop", crop && [...crop.min, ...crop.max]],
    ["--crop-frame", crop?.boxFromCapture && toRows(crop.boxFromCapture)],
    ["--range", options.range],
  ];
}
