import { greatest, least, rollup } from "d3-array";
import { basename, join } from "pathe";
import { z } from "zod";
import type { Mesh } from "../../geometry/mesh.ts";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { readObject } from "../labels/read-scan.ts";
import { requireFrameCount } from "../limits.ts";
import { readChannel } from "../read-channel.ts";
import { poseNumber, readJson } from "../read-text.ts";
import type { Format, ListedFrame, RawChannel } from "./format.ts";
import { fromMatrix } from "./lenses.ts";
import { fromRowMajor } from "./poses.ts";

const CAMERAS = /^scene_camera(_\w+)?\.json$/i;
/** T-LESS has only the second. */
const MODEL_FOLDERS = ["models", "models_cad"];
/** Two sightings of a model further apart than this, in metres, are of two copies. */
const SAME_PLACE = 0.05;

const [rotation, translation] = [9, 3].map((length) => z.array(poseNumber).length(length));
const imageId = z.string().regex(/^\d+$/);
const camerasSchema = z.record(
  imageId,
  z.object({
    cam_K: z.array(z.number()).length(9),
    depth_scale: z.number().positive().default(1),
    cam_R_w2c: rotation.optional(),
    cam_t_w2c: translation.optional(),
  }),
);
const sightingSchema = z.object({
  obj_id: z.int().min(1).max(65535),
  cam_R_m2c: rotation,
  cam_t_m2c: translation,
});

type Sighting = z.infer<typeof sightingSchema>;
type Instance = { id: number; model: number; worldFromModel: Mat4 };

/** A scene of a BOP data set. Every length in its files is in millimetres. */
export const bop: Format = {
  name: "BOP",
  poses: "w2c-opencv",
  roots: (files) => files.foldersWith(CAMERAS),

  async read(files, root) {
    const sensorOf = (path: string): string => basename(path).match(CAMERAS)?.[1] ?? "";
    const has = (folder: string): boolean => files.list(join(root, folder)).length > 0;
    const paths = files.list(root, CAMERAS);
    const source = paths.find((path) => has(`depth${sensorOf(path)}`)) ?? paths[0];
    const sensor = sensorOf(source);
    const cameras = Object.entries(await readJson(files, source, camerasSchema));
    requireFrameCount(source, cameras.length);
    const gtPath = files.find(root, `scene_gt${sensor}.json`);
    const sightings = gtPath ? await readJson(files, gtPath, z.record(imageId, z.array(sightingSchema))) : {};

    const hasWorld = cameras.some(([, camera]) => camera.cam_R_w2c);
    const anchor = hasWorld ? undefined : mostSeenModel(Object.values(sightings), source);
    const { instances, identify } = instanceTracker(Object.values(sightings));
    const frames = cameras.map(([key, { cam_K, depth_scale, cam_R_w2c, cam_t_w2c }]): ListedFrame => {
      const seen = sightings[key] ?? [];
      const standIn = seen.find(({ obj_id }) => obj_id === anchor);
      const worldFromCamera = mat4.inverse(
        poseOf(standIn?.cam_R_m2c ?? cam_R_w2c, standIn?.cam_t_m2c ?? cam_t_w2c),
      );
      const stem = key.padStart(6, "0");
      const folder = join(root, `mask_visib${sensor}`);
      const ids = identify(seen, worldFromCamera);
      return {
        color: join(
          root,
          `${has(`gray${sensor}`) && !has(`rgb${sensor}`) ? "gray" : "rgb"}${sensor}`,
          `${stem}.png`,
        ),
        depth: has(`depth${sensor}`) ? join(root, `depth${sensor}`, `${stem}.png`) : undefined,
        depthUnitsPerMetre: 1000 / depth_scale,
        ids:
          ids.length && has(`mask_visib${sensor}`)
            ? { place: `${folder}/${stem}_*.png`, read: () => mergeMasks(files, folder, stem, ids) }
            : undefined,
        lens: fromMatrix(cam_K, `${source}, image ${key}`, "color"),
        worldFromCamera,
        poseSource: `${source}, image ${key}`,
      };
    });

    const models =
      MODEL_FOLDERS.map((name) => join(root, "../..", name)).find(
        (folder) => files.list(folder, /\.ply$/i).length,
      ) ?? "";
    const truth = async (): Promise<Map<number, Mesh[]>> => {
      const objects = new Map<number, Mesh[]>();
      for (const { id, model, worldFromModel } of instances) {
        const path = files.resolve(models, `${modelName(model)}.ply`);
        objects.set(id, await readObject(files, path, mat4.uniformScale(worldFromModel, 0.001)));
      }
      return objects;
    };
    return {
      frames,
      notes: anchor
        ? [`${source} has no world poses, so ${modelName(anchor)} is the world's origin. Nothing may move.`]
        : [],
      instanceNames: Object.fromEntries(instances.map(({ id, model }) => [id, modelName(model)])),
      truth: instances.length && models ? truth : undefined,
    };
  },
};

function modelName(model: number): string {
  return `obj_${String(model).padStart(6, "0")}`;
}

function poseOf(rotation: number[] = [], millimetres: number[] = []): Mat4 {
  return fromRowMajor(
    [0, 1, 2].flatMap((row) => [...[0, 1, 2].map((k) => rotation[row * 3 + k]), millimetres[row] / 1000]),
  );
}

function copiesIn(seen: Sighting[]): Map<number, number> {
  return rollup(
    seen,
    ({ length }) => length,
    ({ obj_id }) => obj_id,
  );
}

/** The model that the most images show, of those that have one copy. */
function mostSeenModel(images: Sighting[][], source: string): number {
  const copied = new Set(
    images.flatMap((seen) => [...copiesIn(seen)].flatMap(([model, count]) => (count > 1 ? model : []))),
  );
  const single = [...copiesIn(images.flat())].filter(([model]) => !copied.has(model));
  const best = greatest(single, ([, count]) => count);
  if (!best)
    throw new CaptureError(`${source} has no cam_R_w2c, and scene_gt.json has no single object to stand in.`);
  return best[0];
}

/** An image's list may be in any order, so copies of a model are told apart by place. The first takes the model's id. */
function instanceTracker(images: Sighting[][]): {
  instances: Instance[];
  identify(seen: Sighting[], worldFromCamera: Mat4): number[];
} {
  const copies = new Map<number, number>();
  let lastId = 0;
  for (const [model, count] of images.flatMap((seen) => [...copiesIn(seen)])) {
    copies.set(model, Math.max(count, copies.get(model) ?? 0));
    lastId = Math.max(lastId, model);
  }
  const instances: Instance[] = [];
  const identify = (seen: Sighting[], worldFromCamera: Mat4): number[] => {
    const taken: number[] = [];
    if (!worldFromCamera.every(Number.isFinite)) return taken;
    for (const { obj_id: model, cam_R_m2c, cam_t_m2c } of seen) {
      const worldFromModel = mat4.multiply(worldFromCamera, poseOf(cam_R_m2c, cam_t_m2c));
      const gap = (other: Instance): number =>
        vec3.distance(mat4.getTranslation(other.worldFromModel), mat4.getTranslation(worldFromModel));
      const known = instances.filter((instance) => instance.model === model);
      let match = least(
        known.filter(({ id }) => !taken.includes(id)),
        gap,
      );
      if (!match || (gap(match) > SAME_PLACE && known.length < (copies.get(model) ?? 0))) {
        match = { id: known.length ? ++lastId : model, model, worldFromModel };
        instances.push(match);
      }
      taken.push(match.id);
    }
    return taken;
  };
  return { instances, identify };
}

/** A mask is numbered by its object's place in the image's list. */
async function mergeMasks(files: FileTree, folder: string, stem: string, ids: number[]): Promise<RawChannel> {
  const paths = ids.map((_, k) => files.resolve(folder, `${stem}_${String(k).padStart(6, "0")}.png`));
  const masks = await Promise.all(paths.map((path) => readChannel(files, path)));
  const { width, height } = masks[0];
  const values = new Uint16Array(width * height);
  masks.forEach((mask, k) => {
    if (mask.width !== width || mask.height !== height)
      throw new CaptureError(`${paths[k]} is not the size of ${paths[0]}.`);
    for (let i = 0; i < values.length; i++) if (mask.values[i]) values[i] = ids[k];
  });
  return { width, height, values };
}
