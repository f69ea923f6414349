import { join, normalize } from "pathe";
import { z } from "zod";
import { CaptureError } from "../capture.ts";
import { leftOutNote } from "../left-out-note.ts";
import { poseNumber, readJson } from "../read-text.ts";
import type { Format, Lens, ListedFrame } from "./format.ts";
import { flipCameraAxes, fromRowMajor } from "./poses.ts";

const MANIFEST = /^transforms\.json$/i;
const PERSPECTIVE_MODELS = ["OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "RADIAL", "SIMPLE_RADIAL"];

/** Writers leave a field out, or set it to null. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const [positive, number, path] = [
  optional(z.number().positive()),
  optional(z.number()),
  optional(z.string()),
];
const lensSchema = z.object({
  ...{ camera_model: path, fl_x: positive, fl_y: positive, cx: number, cy: number, w: positive, h: positive },
  ...{ k1: number, k2: number, k3: number, k4: number, p1: number, p2: number },
});
const frameSchema = lensSchema.extend({
  file_path: z.string(),
  depth_file_path: path,
  instance_file_path: path,
  mask_path: path,
  transform_matrix: z.array(z.array(poseNumber).length(4)).min(3).max(4),
});
const manifestSchema = lensSchema.extend({
  frames: z.array(frameSchema).min(1),
  instances_final: optional(z.boolean()),
  instance_names: optional(z.record(z.string().regex(/^\d+$/), z.string().normalize())),
});

/** Nerfstudio's `transforms.json` with depth, plus `instance_file_path` and `instance_names`. */
export const native: Format = {
  name: "transforms.json",
  poses: "c2w-opengl",
  loose: ["poses", "depthUnits", "metric"],
  roots: (files) => files.foldersWith(MANIFEST),

  async read(files, root) {
    const [source] = files.list(root, MANIFEST);
    const manifest = await readJson(files, source, manifestSchema);
    const resolve = (reference: string): string =>
      files.find(root, reference) ?? join(root, normalize(reference));
    const hasDepth = manifest.frames.some((frame) => frame.depth_file_path);
    const frames = manifest.frames.flatMap((frame, i): ListedFrame[] => {
      if (hasDepth && !frame.depth_file_path) return [];
      const own = Object.fromEntries(Object.entries(frame).filter(([, value]) => value !== undefined));
      return [
        {
          color: resolve(frame.file_path),
          depth: frame.depth_file_path && resolve(frame.depth_file_path),
          depthUnitsPerMetre: 1000,
          ids: frame.instance_file_path && resolve(frame.instance_file_path),
          keep: frame.mask_path && resolve(frame.mask_path),
          lens: lensOf({ ...manifest, ...own }, source),
          worldFromCamera: flipCameraAxes(fromRowMajor(frame.transform_matrix.flat())),
          poseSource: `${source}, frames[${i}]`,
        },
      ];
    });
    const depthless = manifest.frames
      .filter((frame) => hasDepth && !frame.depth_file_path)
      .map((frame) => frame.file_path);
    return {
      frames,
      notes: leftOutNote("no depth_file_path", depthless),
      masksAreFinal: manifest.instances_final,
      instanceNames: manifest.instance_names,
    };
  },
};

function lensOf(fields: z.infer<typeof lensSchema>, source: string): Lens {
  const { camera_model: model = "OPENCV", fl_x: fx, fl_y: fy = fx, cx, cy, w: width, h: height, k4 } = fields;
  const { k1 = 0, k2 = 0, k3 = 0, p1 = 0, p2 = 0 } = fields;
  if (!PERSPECTIVE_MODELS.includes(model.toUpperCase()) || k4) {
    const lens = k4 && model === "OPENCV" ? "OPENCV with k4" : model;
    throw new CaptureError(
      `${source}: the camera model ${lens} is not supported. Undistort the images first.`,
    );
  }
  if (fx === undefined || fy === undefined || cx === undefined || cy === undefined) {
    throw new CaptureError(`${source} needs fl_x, fl_y, cx and cy, at the top or in every frame.`);
  }
  const distortion = k1 || k2 || k3 || p1 || p2 ? { k1, k2, k3, p1, p2 } : undefined;
  return { fx, fy, cx, cy, grid: width && height ? { width, height } : "color", distortion, source };
}
