import { encode } from "fast-png";
import type { RgbdImage } from "../frames/rgbd.ts";
import { mat4, toRows } from "../geometry/transform.ts";
import { writeNpy } from "../io/write-npy.ts";
import { packlessRun } from "./align.ts";
import type { PacklessOptions, Run } from "./run.ts";
import type { LeftOut, ObjectViews, Survey } from "./scene.ts";
import { selectObjects } from "./select-objects.ts";
import { surveyCapture } from "./survey-capture.ts";

type Files = Record<string, Uint8Array>;

export interface ExportedViews {
  /** By path. A frame that serves several objects shares its bytes between them. */
  files: Map<string, Uint8Array>;
  objects: ObjectViews[];
  leftOut: LeftOut[];
  notes: string[];
  summary: Survey["summary"];
}

const MAX_NAME_LENGTH = 40;

/** What a generator elsewhere needs of each object's anchor and helpers: `object-<id>[-<name>]/<view>/<file>`. */
export function exportViews(options: PacklessOptions): Promise<ExportedViews> {
  const run = packlessRun(options);
  return options.gpu.scoped(async (scope) => {
    const surveyed = await surveyCapture(run, scope);
    const { stack, survey } = surveyed;
    const objects = (await run.stage("select", () => selectObjects(run, surveyed))).map(({ views }) => views);
    if (objects.length === 0) throw new Error("The capture shows no object, so there are no views to write.");
    const files = new Map<string, Uint8Array>();
    const ofFrame = new Map<number, Files>();
    await run.stage("finish", async () => {
      for (const [i, { id, name, anchor, helpers }] of objects.entries()) {
        const suffix = name.slice(0, MAX_NAME_LENGTH).replace(/[^\p{L}\p{N}]+/gu, "-");
        for (const [k, view] of [anchor, ...helpers].entries()) {
          await run.checkpoint(i / objects.length);
          const image = await stack.read(view);
          const shared = ofFrame.get(view) ?? (await frameFiles(run, survey, view, image));
          ofFrame.set(view, shared);
          const folder = `object-${id}${suffix && `-${suffix}`}/${k === 0 ? "anchor" : `helper-${k}`}`;
          for (const [file, bytes] of Object.entries({ ...shared, ...maskFiles(image, id) }))
            files.set(`${folder}/${file}`, bytes);
        }
      }
    });
    return { files, objects, leftOut: run.leftOut, notes: survey.notes, summary: survey.summary };
  });
}

async function frameFiles(run: Run, survey: Survey, view: number, image: RgbdImage): Promise<Files> {
  const { index, name, camera } = survey.views[view];
  const { worldFromCamera, ...lens } = camera;
  const { width, height } = lens;
  const description = {
    frame: { index, name },
    ...lens,
    captureFromCamera: toRows(mat4.multiply(mat4.inverse(survey.sceneFromCapture), worldFromCamera)),
    sceneFromCamera: toRows(worldFromCamera),
  };
  const stored = await run.options.capture.frames[index].stored?.();
  return {
    "image.png": encode({ width, height, channels: 3, data: image.color.filter((_, i) => i % 4 < 3) }),
    "points.npy": writeNpy(pointMap(image), [height, width, 3]),
    "camera.json": new TextEncoder().encode(`${JSON.stringify(description, null, 2)}\n`),
    // A phone's depth, whose grid the rest is on, has a fiftieth of its photograph's pixels.
    ...(stored && stored.lens.width > width && { [`photo.${stored.color.extension}`]: stored.color.bytes }),
  };
}

function maskFiles({ camera: { width, height }, color, ids }: Required<RgbdImage>, id: number): Files {
  const mask = new Uint8Array(ids.length).map((_, i) => (ids[i] === id ? 255 : 0));
  const cutOut = color.map((value, i) => (i % 4 < 3 ? value : 255) & mask[i >> 2]);
  return {
    "mask.png": encode({ width, height, channels: 1, data: mask }),
    "cut-out.png": encode({ width, height, data: cutOut }),
  };
}

/** In the camera's frame; NaN where depth is unknown. */
function pointMap({ camera: { width, fx, fy, cx, cy }, depth }: RgbdImage): Float32Array {
  const points = new Float32Array(depth.length * 3);
  depth.forEach((measured, i) => {
    const z = measured || Number.NaN;
    points[i * 3] = (((i % width) + 0.5 - cx) / fx) * z;
    points[i * 3 + 1] = ((Math.floor(i / width) + 0.5 - cy) / fy) * z;
    points[i * 3 + 2] = z;
  });
  return points;
}
