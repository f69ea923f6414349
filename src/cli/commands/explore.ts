import { type Command, Option } from "commander";
import { z } from "zod";
import {
  DEFAULT_EXPLORE_SETTINGS as DEFAULTS,
  exploreSettingsSchema,
  TYPICAL_DEPTH_NOISE,
} from "../../exploration/settings.ts";
import { STRATEGIES, type StrategyName } from "../../planning/strategies.ts";
import type { ExploreJob } from "../explore-jobs.ts";
import { addReadingOptions, addSceneOptions, type CaptureFlags, importOptionsOf } from "./capture-options.ts";
import { number, numbers, wholeNumber } from "./options.ts";

interface ExploreFlags extends CaptureFlags {
  out: string;
  frames: number;
  size?: number[];
  start?: number[];
  seed: number;
  strategy: StrategyName;
  replays: number;
  drive?: number;
  noise?: boolean;
  unit?: number;
  holdOut?: boolean;
  ablate?: boolean;
  seeds: number;
}

const WORLD_FILE = /\.(glb|gltf|obj|ply)$/i;
const FOR_WORLDS = ["frames", "start", "strategy", "drive", "noise", "unit", "ablate"];
const { frames, width, height, seed, replays, driveHeight } = exploreSettingsSchema.shape;
const imageSize = numbers(
  z.tuple([width, height]),
  `a size from ${width.minValue}x${height.minValue} to ${width.maxValue}x${height.maxValue}`,
  undefined,
  /x/i,
);
const point = numbers(z.array(z.number()).length(3), "three numbers with commas between");

export function declareExplore(program: Command, signal: AbortSignal): void {
  const command = program
    .command("explore")
    .description("let an agent map a world with Gaussians, or map a capture and find where to scan next")
    .argument(
      "<world>",
      "a GLB, glTF, OBJ or PLY; room:N for a procedural room; or a capture's folder or zip",
    )
    .requiredOption("--out <dir>", "where to write map.ply, planes.json, capture/ and report.json")
    .option("--frames <n>", "the most frames to take", wholeNumber(frames), DEFAULTS.frames)
    .option(
      "--size <WxH>",
      `of the frames, or the most to map a capture at (default: ${DEFAULTS.width}x${DEFAULTS.height})`,
      imageSize,
    )
    .option("--start <X,Y,Z>", "in the world's frame, in metres (default: in its largest free region)", point)
    .option("--seed <n>", "the same seed gives the same result", wholeNumber(seed), DEFAULTS.seed)
    .addOption(
      new Option("--strategy <name>", "a step of the paper's ablation, or the best")
        .choices(Object.keys(STRATEGIES))
        .default(DEFAULTS.strategy),
    )
    .option(
      "--replays <n>",
      "steps toward earlier keyframes, for each frame",
      wholeNumber(replays),
      DEFAULTS.replays,
    )
    .option(
      "--drive <metres>",
      "drive with the camera at this height, in place of flying",
      number(driveHeight.unwrap()),
    )
    .option("--noise", "give the simulated sensor a depth camera's faults")
    .option(
      "--unit <metres>",
      "the world's unit, such as 0.001 for millimetres",
      number(z.number().min(1e-6).max(1e6)),
    )
    .option("--hold-out", "of a capture, keep every eighth frame to score the map")
    .addOption(
      new Option("--ablate", "run every strategy, and write a table in place of a map").conflicts("strategy"),
    )
    .option(
      "--seeds <n>",
      "runs of each strategy in the ablation",
      wholeNumber({ minValue: 1, maxValue: 100 }),
      3,
    );
  const forBoth = command.options.length;
  const forCaptures = addSceneOptions(addReadingOptions(command))
    .options.slice(forBoth)
    .map((option) => option.attributeName());
  command.action(async (path: string, flags: ExploreFlags) => {
    const source = sourceOf(path, flags);
    const unused = (
      "capturePath" in source ? FOR_WORLDS : ["holdOut", ...forCaptures.filter((name) => name !== "up")]
    ).find((name) => command.getOptionValueSource(name) === "cli");
    if (unused) {
      const { long } = command.options.find((option) => option.attributeName() === unused) as Option;
      throw new Error(
        `${long} does not apply to ${path}, which is taken for a ${"capturePath" in source ? "capture" : "world"}.`,
      );
    }
    const [width, height] = flags.size ?? [DEFAULTS.width, DEFAULTS.height];
    const { frames, start, up, seed, strategy, replays, drive: driveHeight, seeds } = flags;
    const depthNoise = flags.noise ? TYPICAL_DEPTH_NOISE : 0;
    const job = {
      source,
      seeds,
      settings: { frames, width, height, start, up, seed, strategy, replays, driveHeight, depthNoise },
    };
    const { exploreCommand, ablateExplorationCommand } = await import("../explore-command.ts");
    await (flags.ablate ? ablateExplorationCommand : exploreCommand)(job, flags.out, signal);
  });
}

function sourceOf(path: string, flags: ExploreFlags): ExploreJob["source"] {
  const { unit = 1, holdOut = false } = flags;
  const room = path.match(/^room:(\d{1,9})$/)?.[1];
  if (room) return { room: Number(room) };
  return WORLD_FILE.test(path)
    ? { worldPath: path, metresPerUnit: unit }
    : { capturePath: path, importOptions: importOptionsOf(flags), holdOut };
}
