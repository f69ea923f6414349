import { execFileSync } from "node:child_process";
import { Command } from "commander";
import fc from "fast-check";
import { expect, test } from "vitest";
import { POSE_CONVENTIONS } from "../../capture/capture-options.ts";
import { AXES, importOptionsSchema } from "../../capture/check/import-options.ts";
import { RULES } from "../../flow/fusion-rules.ts";
import { LOSS_TERMS } from "../../layout/loss-terms.ts";
import { commandLine } from "../../pipeline/command-line.ts";
import { objectSettingsSchema, PRESETS, settingsSchema } from "../../pipeline/settings.ts";
import { withPack } from "../../pipeline/with-pack.ts";
import { SELECTORS } from "../../selection/selectors.ts";
import { addReadingOptions, addSceneOptions, importOptionsOf } from "./capture-options.ts";
import { addGeneratingOptions, addSettingsOptions, settingsOf } from "./settings-options.ts";

function parse(words) {
  const command = new Command().argument("<capture>").option("--out <dir>").exitOverride();
  addSceneOptions(addReadingOptions(addGeneratingOptions(addSettingsOptions(command))));
  command.configureOutput({ writeErr() {} }).parse(words, { from: "user" });
  return { ...command.opts(), capture: command.args[0] };
}

const number = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });

/** From the schema itself, so that a new setting is covered too. */
function valuesOf(schema, usual) {
  if (schema.type === "boolean") return fc.boolean();
  if (schema.type === "enum") return fc.constantFrom(...schema.options);
  if (schema.type === "optional") return valuesOf(schema.unwrap(), usual);
  if (schema.type === "array") return fc.array(valuesOf(schema.element), { maxLength: 3 });
  if (schema.type === "object") return some(fieldsOf(schema, usual));
  if (schema.type !== "number") return fc.constant(usual);
  const [min, max] = [Math.max(schema.minValue, -1e6), Math.min(schema.maxValue, 2 ** 31)];
  return (schema.isInt ? fc.integer({ min, max }) : number(min, max)).filter(
    (value) => schema.safeParse(value).success,
  );
}

function fieldsOf({ shape }, usual) {
  return Object.fromEntries(
    Object.entries(shape).map(([name, schema]) => [name, valuesOf(schema, usual?.[name])]),
  );
}

const anySettings = fc
  .record({
    ...fieldsOf(settingsSchema, PRESETS.best),
    fusion: fc.constantFrom(...RULES.names),
    selection: fc.constantFrom(...SELECTORS.names),
    lossWeights: fc.dictionary(fc.constantFrom(...LOSS_TERMS.names), number(0, 1e6), { maxKeys: 2 }),
    pack: fc.constantFrom("", "0123456789abcdef"),
    objects: fc.dictionary(fc.integer({ min: 1, max: 99 }).map(String), valuesOf(objectSettingsSchema), {
      maxKeys: 3,
    }),
  })
  .filter((settings) => settingsSchema.safeParse(settings).success)
  .map((settings) => settingsSchema.parse(settings));

const text = fc.string({ unit: fc.constantFrom(..."ab é椅'\"`$\\!*~#;&|<>(){},=-\n"), minLength: 1 });
const [positive, signed] = [number(1e-9, 1e9), number(-1e9, 1e9)];
const OPTIONS = {
  folder: text,
  masks: text,
  intrinsics: fc.tuple(positive, positive, signed, signed),
  depthUnitsPerMetre: positive,
  depthIsRayLength: fc.boolean(),
  poses: fc.constantFrom(...POSE_CONVENTIONS),
  up: fc.oneof(fc.constantFrom(...Object.values(AXES)), fc.tuple(signed, positive, signed)),
  crop: fc.record(
    { min: list(number(-9, 0), 3), max: list(positive, 3), boxFromCapture: list(signed, 16) },
    { requiredKeys: ["min", "max"] },
  ),
  range: positive,
  depthModel: text,
  knownLength: list(positive, 2),
};

test.skipIf(process.platform === "win32")("a shell and the parser read a command line back (seed 9)", () => {
  expect(Object.keys(OPTIONS)).toEqual(Object.keys(importOptionsSchema.shape));
  fc.assert(
    fc.property(anySettings, some(OPTIONS), text, (settings, options, capture) => {
      const line = commandLine({ capture, settings, options, pack: "my pack" });
      const words = execFileSync("bash", ["-c", `roomwright() { printf '%s\\0' "$@"; }; ${line}`]).toString();
      const flags = parse(words.split("\0").slice(1, -1));
      expect(settingsOf(flags, flags.pack === "my pack" ? settings.pack : "")).toEqual(settings);
      expect(importOptionsOf(flags)).toEqual(options);
      expect(flags.capture.replace(/^\.\//, "")).toBe(capture);
    }),
    { seed: 9, numRuns: 60 },
  );
});

test("a command line names only what departs from the preset", () => {
  const settings = { ...PRESETS.paper, seed: 4, steps: 12, objects: { 3: { anchor: 2 } } };
  expect(commandLine({ capture: "my scan", settings, options: { up: [0, 0, -1] } })).toBe(
    `roomwright reconstruct 'my scan' --out result --preset paper --seed 4 --set steps=12 --set 'objects.3={"anchor":2}' --up -Z`,
  );
});

const read = (line, pack = "", saved) => settingsOf(parse(["capture", ...line.split(" ")]), pack, saved);

test("flags change saved settings, and another pack brings its own sampling", () => {
  const saved = { ...PRESETS.best, steps: 7, objects: { 2: { seed: 1 } } };
  expect(read("--set objects.2.pinned=[4] --set selection=random", "", saved)).toEqual({
    ...saved,
    selection: "random",
    objects: { 2: { seed: 1, pinned: [4] } },
  });
  expect(read("--seed 3", "other", saved)).toEqual({ ...withPack(saved, "other"), seed: 3 });
});

test.each([
  ["--set stpes=3", /one of .*steps/],
  ["--set steps", /NAME=VALUE/],
  ["--set steps=0", /setting steps cannot be used/],
  ["--set objects.2.sede=1", /objects\.2 .*sede/],
  ["--loss tilt=1", /no loss term named "tilt"/],
  ["--loss depth", /Give a weight/],
  ["--fusion median", /fusion.*consensus/],
])("%s is refused", (line, message) => {
  expect(() => read(line)).toThrow(message);
});
