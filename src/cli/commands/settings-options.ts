import { type Command, InvalidArgumentError, Option } from "commander";
import { RULES } from "../../flow/fusion-rules.ts";
import { LAYOUT_METHODS } from "../../layout/layout-settings.ts";
import { LOSS_TERMS, weightsOf } from "../../layout/loss-terms.ts";
import { PRESETS, type Preset, type Settings, settingsSchema } from "../../pipeline/settings.ts";
import { withPack } from "../../pipeline/with-pack.ts";
import { SELECTORS } from "../../selection/selectors.ts";
import { wholeNumber } from "./options.ts";

type Change = [path: string[], value: unknown];

export interface SettingsFlags {
  preset?: Preset;
  /** The path of a project or a report. */
  settings?: string;
  set?: Change[];
  seed?: number;
  selection?: string;
  loss?: [name: string, weight?: number][];
  layout?: Settings["layoutMethod"];
  stretch?: boolean;
  pack?: string;
  preview?: boolean;
  fusion?: string;
  triangles?: number;
}

/** Other settings follow from these, so each has a flag of its own. */
const NOT_SET_ALONE = ["preset", "pack"];

export function addSettingsOptions(command: Command): Command {
  return command
    .optionsGroup("Settings:")
    .addOption(
      new Option("--preset <name>", "the best result (the default), or the method as published")
        .choices(Object.keys(PRESETS))
        .conflicts("settings"),
    )
    .option("--settings <file>", "start from those of a project or a report.json")
    .option(
      "--seed <n>",
      "the same seed gives the same result (default: 0)",
      wholeNumber(settingsSchema.shape.seed),
    )
    .addOption(new Option("--layout <method>", "how objects are placed").choices(LAYOUT_METHODS))
    .option("--selection <name>", `how views are chosen: ${SELECTORS.names.join(", ")}, or an extension's`)
    .option(
      "--loss <name[=weight]>",
      "weigh a term of the layout, or turn on an extension's; may be repeated",
      loss,
    )
    .option("--set <name=value>", "any setting, as steps=25 or objects.3.seed=7; may be repeated", change)
    .optionsGroup("Options:");
}

export function addGeneratingOptions(command: Command): Command {
  return command
    .optionsGroup("Settings:")
    .option("--pack <dir>", "a model pack, in place of the built-in one")
    .option("--preview", "with a SAM 3D pack, take its 4 distilled steps in place of 25")
    .option("--fusion <rule>", `how views are fused: ${RULES.names.join(", ")}, or an extension's`)
    .option(
      "--triangles <n>",
      `the most that an object may have (default: ${PRESETS.best.triangles})`,
      wholeNumber(settingsSchema.shape.triangles),
    )
    .optionsGroup("Options:");
}

/** The preset or the saved settings, for the pack with this id, and then the flags. Extensions must be loaded. */
export function settingsOf(flags: SettingsFlags, pack: string, saved?: Settings): Settings {
  const start = saved ?? PRESETS[flags.preset ?? "best"];
  const isSamePack = start.pack === pack;
  const {
    seed,
    fusion,
    selection,
    triangles,
    layout: layoutMethod,
    stretch,
    preview = isSamePack && start.distilled,
  } = flags;
  const changes = Object.entries({ seed, fusion, selection, triangles, layoutMethod, stretch })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): Change => [[name], value]);
  const weights = (flags.loss ?? []).map(([name, given]): Change => {
    const weight = given ?? LOSS_TERMS.get(name).weight;
    if (weight === undefined) throw new Error(`Give a weight, as --loss ${name}=1.`);
    return [["lossWeights", LOSS_TERMS.get(name).name], weight];
  });
  const { data, error } = settingsSchema.safeParse(
    [...changes, ...weights, ...(flags.set ?? [])].reduce<unknown>(
      changed,
      isSamePack && start.distilled === preview ? start : withPack(start, pack, preview),
    ),
  );
  if (error) {
    const [{ path, message }] = error.issues;
    throw new Error(`The setting ${path.join(".")} cannot be used. ${message.replace(/\.$/, "")}.`);
  }
  if (stretch && data.layoutMethod !== "gauss-newton")
    throw new Error("--stretch needs --layout gauss-newton.");
  // Each throws for a name that no loaded extension defines.
  RULES.get(data.fusion);
  SELECTORS.get(data.selection);
  weightsOf(data);
  return data;
}

function changed(whole: unknown, [[key, ...rest], value]: Change): unknown {
  if (key === undefined) return value;
  const fields = Object(whole);
  return { ...fields, [key]: changed(fields[key], [rest, value]) };
}

function loss(text: string, earlier: SettingsFlags["loss"] = []): SettingsFlags["loss"] {
  const [name, weight] = text.split("=");
  return [...earlier, [name, weight ? Number(weight) : undefined]];
}

function change(text: string, earlier: Change[] = []): Change[] {
  const [, name = "", value] = text.match(/^([^=]+)=(.*)$/s) ?? [];
  const path = name.split(".");
  const names = Object.keys(settingsSchema.shape).filter((other) => !NOT_SET_ALONE.includes(other));
  if (!names.includes(path[0]))
    throw new InvalidArgumentError(`Give NAME=VALUE, for one of ${names.join(", ")}.`);
  try {
    return [...earlier, [path, JSON.parse(value)]];
  } catch {
    // A word needs no quotes.
    return [...earlier, [path, value]];
  }
}
