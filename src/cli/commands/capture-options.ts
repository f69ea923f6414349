import { type Command, Option } from "commander";
import { z } from "zod";
import { POSE_CONVENTIONS } from "../../capture/capture-options.ts";
import { AXES, type ImportOptions, importOptionsSchema } from "../../capture/check/import-options.ts";
import { DEPTH_MODELS } from "../../depth/depth-models.ts";
import { number, numbers } from "./options.ts";

export interface CaptureFlags extends Omit<ImportOptions, "depthUnitsPerMetre" | "depthIsRayLength"> {
  depthScale?: number;
  rayDepth?: boolean;
  cropFrame?: number[];
}

export const CAPTURE_HELP = "a folder or a zip, in any format of docs/captures.md; or sample:living";

const { shape } = importOptionsSchema;

/** How to read a capture. */
export function addReadingOptions(command: Command): Command {
  const models = Object.keys(DEPTH_MODELS).join(" or ");
  return command
    .optionsGroup("The capture:")
    .option("--folder <path>", "which of several captures in the folder or zip")
    .option("--masks <dir>", "instance masks, a PNG a frame")
    .option(
      "--intrinsics <fx,fy,cx,cy>",
      "in the colour images' pixels",
      numbers(shape.intrinsics, "four numbers with commas between"),
    )
    .option(
      "--depth-scale <n>",
      "depth units a metre: 1000 for millimetres",
      number(shape.depthUnitsPerMetre.unwrap(), "a number above 0"),
    )
    .option("--ray-depth", "depth is the distance from the camera, not along its axis")
    .option("--no-ray-depth", "depth is along the axis, whatever the checks find")
    .addOption(new Option("--poses <convention>", "what the poses mean").choices(POSE_CONVENTIONS))
    .option(
      "--depth-model <model>",
      `for pictures with no depth: ${models} to download, or your ONNX file or its folder`,
    )
    .option(
      "--known-length <a=b>",
      "scale everything, so that what measures a metres becomes b",
      numbers(shape.knownLength, "two lengths with an equals sign between, as 0.62=0.75", undefined, "="),
    )
    .optionsGroup("Options:");
}

/** What of a capture to use, and how it stands. */
export function addSceneOptions(command: Command): Command {
  const direction = numbers(shape.up, "an axis, as +z or -y, or three numbers with commas between");
  return command
    .optionsGroup("The capture:")
    .option(
      "--up <axis>",
      "as +z, -y or x,y,z",
      (text) => AXES[text.toUpperCase().replace(/^(?=[XYZ])/, "+")] ?? direction(text),
    )
    .option(
      "--crop <x,y,z,x,y,z>",
      "use only this box, in the poses' coordinates",
      numbers(shape.crop, "the lowest corner and then the highest", (all) => ({
        min: all.slice(0, 3),
        max: all.slice(3),
      })),
    )
    .option(
      "--crop-frame <matrix>",
      "from the poses' coordinates to the box's, as 16 numbers, row by row",
      numbers(z.array(z.number()).length(16), "16 numbers with commas between", (all) =>
        all.map((_, i) => all[(i % 4) * 4 + Math.floor(i / 4)]),
      ),
    )
    .option(
      "--range <metres>",
      "use no depth from further away",
      number(shape.range.unwrap(), "a number above 0"),
    )
    .optionsGroup("Options:");
}

export function importOptionsOf({ depthScale, rayDepth, cropFrame, ...flags }: CaptureFlags): ImportOptions {
  if (cropFrame && !flags.crop) throw new Error("--crop-frame needs --crop.");
  return importOptionsSchema.parse({
    ...flags,
    ...(depthScale && { depthUnitsPerMetre: depthScale }),
    ...(rayDepth !== undefined && { depthIsRayLength: rayDepth }),
    ...(cropFrame && { crop: { ...flags.crop, boxFromCapture: cropFrame } }),
  });
}
