import { z } from "zod";
import { interleaved, readPly } from "../../io/ply.ts";
import { blaming, CaptureError } from "../capture.ts";
import { distortionOf } from "../distortion.ts";
import type { FileTree } from "../file-tree.ts";
import { leftOutNote } from "../left-out-note.ts";
import { MAX_FRAMES } from "../limits.ts";
import { imageSize } from "../read-channel.ts";
import { poseNumber, readJson } from "../read-text.ts";
import { once } from "../schedule.ts";
import type { Format, Lens, ListedFrame } from "./format.ts";
import { flipCameraAxes, fromRowMajor } from "./poses.ts";

const MANIFEST = /^transforms(_train)?\.json$/i;

/** Writers leave a field out, or set it to null. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const [positive, number, text, flag] = [
  optional(z.number().positive()),
  optional(z.number()),
  optional(z.string()),
  optional(z.boolean()),
];
const lensSchema = z.object({
  ...{ camera_model: text, fl_x: positive, fl_y: positive, cx: number, cy: number, w: positive, h: positive },
  ...{ k1: number, k2: number, k3: number, k4: number, k5: number, k6: number, p1: number, p2: number },
  ...{ camera_angle_x: positive, is_fisheye: flag },
});
const frameSchema = lensSchema.extend({
  file_path: z.string(),
  depth_file_path: text,
  depth_path: text,
  instance_file_path: text,
  mask_path: text,
  transform_matrix: z.array(z.array(poseNumber).length(4)).min(3).max(4),
});
const manifestSchema = lensSchema.extend({
  frames: z
    .array(z.unknown())
    .min(1)
    .max(MAX_FRAMES, `the limit is ${MAX_FRAMES} frames`)
    .pipe(z.array(frameSchema)),
  instances_final: flag,
  instance_names: optional(z.record(z.string().regex(/^\d+$/), z.string().normalize())),
  is_metric: flag,
  depth_estimated_by: text,
  ply_file_path: text,
  applied_transform: z.unknown().optional(),
  /** Metres a unit, as Instant NGP and SplaTAM's recorder write it. */
  integer_depth_scale: positive,
  /** Written only by NeRFCapture's own export. */
  depth_integer_scale: positive,
});

/** Nerfstudio's `transforms.json`, plus `instance_file_path` and `instance_names`. It covers Instant NGP's and NeRFCapture's. */
export const native: Format = {
  name: "transforms.json",
  poses: "c2w-opengl",
  roots: (files) => files.foldersWith(MANIFEST),

  async read(files, root) {
    const source = files.find(root, "transforms.json") ?? files.list(root, MANIFEST)[0];
    const { frames: entries, ...manifest } = await readJson(files, source, manifestSchema);
    const resolve = (reference?: string): string | undefined => reference && files.resolve(root, reference);
    const isAppExport = manifest.depth_integer_scale === 1;
    const depthOf = (entry: (typeof entries)[number]): string | undefined =>
      resolve(entry.depth_file_path ?? (isAppExport ? undefined : entry.depth_path));
    const hasDepth = entries.some(depthOf);
    const metresPerUnit = manifest.integer_depth_scale ?? manifest.depth_integer_scale;

    const first = entries.map(({ file_path }) => files.find(root, file_path)).find(Boolean);
    const needsSize = entries.some(({ cx = manifest.cx, w = manifest.w }) => cx === undefined && !w);
    const size = needsSize && first ? await imageSize(files, first) : undefined;
    const shared = { ...manifest, w: manifest.w ?? size?.width, h: manifest.h ?? size?.height };
    const depthless: string[] = [];
    const frames = entries.flatMap((entry, i): ListedFrame[] => {
      const depth = depthOf(entry);
      if (hasDepth && !depth) {
        depthless.push(entry.file_path);
        return [];
      }
      const own = Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));
      return [
        {
          color: files.resolve(root, entry.file_path),
          depth,
          depthUnitsPerMetre: /\.npy$/i.test(depth ?? "") ? 1 : 1 / (metresPerUnit ?? 0.001),
          ids: resolve(entry.instance_file_path),
          keep: resolve(entry.mask_path),
          lens: lensOf({ ...shared, ...own }, source),
          worldFromCamera: flipCameraAxes(fromRowMajor(entry.transform_matrix.flat())),
          poseSource: `${source}, frames[${i}]`,
        },
      ];
    });

    const notes = leftOutNote("no depth_file_path", depthless);
    if (isAppExport && entries.some((entry) => entry.depth_path)) {
      notes.push(
        "NeRFCapture's own export saves depth as an ordinary picture, which keeps no distances. It is not used.",
      );
    }
    // Nerfstudio writes applied_transform for poses from structure from motion.
    const metric = manifest.is_metric ?? (isAppExport || (hasDepth && !manifest.applied_transform));
    const points = manifest.ply_file_path && files.find(root, manifest.ply_file_path);
    return {
      frames,
      notes,
      loose: metric ? ["poses", "depthUnits"] : ["poses", "depthUnits", "metric"],
      depthEstimatedBy: manifest.depth_estimated_by,
      masksAreFinal: manifest.instances_final,
      instanceNames: manifest.instance_names,
      sparsePoints: points ? once(() => readPoints(files, points)) : undefined,
    };
  },
};

function lensOf(fields: z.infer<typeof lensSchema>, source: string): Lens | undefined {
  const { w: width, h: height, camera_angle_x: angle, is_fisheye } = fields;
  const distortion = distortionOf(
    is_fisheye ? "OPENCV_FISHEYE" : (fields.camera_model ?? "OPENCV"),
    fields,
    source,
  );
  const { fl_x: fx = width && angle && width / 2 / Math.tan(angle / 2), fl_y: fy = fx } = fields;
  const { cx = width && width / 2, cy = height && height / 2 } = fields;
  if (fx === undefined || fy === undefined || cx === undefined || cy === undefined) return undefined;
  return { fx, fy, cx, cy, grid: width && height ? { width, height } : "color", distortion, source };
}

async function readPoints(files: FileTree, path: string): Promise<Float32Array> {
  const { elements } = await blaming(path, "cannot be read as a PLY", async () =>
    readPly(await files.bytes(path)),
  );
  const points = interleaved(elements.get("vertex"), ["x", "y", "z"]);
  if (!points) throw new CaptureError(`${path} has no points.`);
  return points;
}
