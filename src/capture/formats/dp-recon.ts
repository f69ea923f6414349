import { basename, join } from "pathe";
import { z } from "zod";
import type { Mesh } from "../../geometry/mesh.ts";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";
import { CaptureError, type Channel } from "../capture.ts";
import { FileTree, zipEntries } from "../file-tree.ts";
import { readObject } from "../labels/read-scan.ts";
import { imageSize, readChannel } from "../read-channel.ts";
import { readNpy } from "../read-npy.ts";
import { readEach, readJson } from "../read-text.ts";
import type { Format, Lens, ListedFrame, RawChannel } from "./format.ts";
import { fromRowMajor } from "./poses.ts";

const COLOR = /_rgb\.(png|jpe?g)$/i;
const BACKGROUND = 255;
const REPLICA = { width: 1200, height: 680 };

/** DP-Recon's Replica and ScanNet++, in MonoSDF's layout. Its depth is a network's guess, of no scale. */
export const dpRecon: Format = {
  name: "DP-Recon",
  poses: "w2c-opencv",
  roots: (files) => files.foldersWith(/^cameras\.npz$/i).filter((root) => files.list(root, COLOR).length),

  async read(files, root) {
    const source = files.resolve(root, "cameras.npz");
    const matrix = await openMatrices(files, source);
    const colors = files.list(root, COLOR);
    const size = await imageSize(files, colors[0]);
    // The ScanNet++ scenes keep the way back to the laser scan's frame in a second file.
    const truePath = files.find(root, "eval_total_cameras.npz");
    const trueScale = truePath && (await (await openMatrices(files, truePath))("scale_mat_0"));
    const worldFromTrue = trueScale
      ? mat4.multiply(await matrix("scale_mat_0"), mat4.inverse(trueScale))
      : mat4.identity();

    const namesPath = files.find(root, "instance_id.json");
    const instances = namesPath
      ? Object.entries(await readJson(files, namesPath, z.record(z.string(), z.int())))
      : [];
    const masks = files.list(join(root, "instance_mask"), /\.png$/i);
    if (masks.length && masks.length !== colors.length) {
      throw new CaptureError(
        `${join(root, "instance_mask")} has ${masks.length} masks for ${colors.length} images.`,
      );
    }
    const known = instances.map(([, id]) => id);
    const frames = await readEach(source, colors, async (color, i): Promise<ListedFrame> => {
      const { lens, worldFromCamera } = decompose(
        mat4.multiply(await matrix(`world_mat_${i}`), worldFromTrue),
      );
      const guess = files.find(".", color.replace(/_rgb\.\w+$/i, "_depth.npy"));
      return {
        color,
        depthUnitsPerMetre: 1,
        ids: masks[i]
          ? { place: masks[i], read: async () => objectsOnly(await readChannel(files, masks[i]), known) }
          : undefined,
        relativeDepth: guess ? async () => asFloats(await readNpy(files, guess)) : undefined,
        lens: { ...(isReplicaCrop(lens, size) ? cropped(lens) : { ...lens, grid: "color" }), source },
        worldFromCamera,
        poseSource: `${source}, world_mat_${i}`,
      };
    });

    const truthFolder = join(root, "../GTmesh", root === "." ? files.name : basename(root));
    const truthPaths = known.map((_, i) => files.find(truthFolder, `obj_${i + 1}.ply`));
    const truth = async (): Promise<Map<number, Mesh[]>> => {
      const objects = new Map<number, Mesh[]>();
      for (const [i, path] of truthPaths.entries()) {
        if (path) objects.set(known[i], await readObject(files, path, mat4.identity()));
      }
      return objects;
    };
    const hasTruth = truthPaths.some(Boolean);
    const metric = trueScale || hasTruth || typeof frames[0].lens?.grid === "object";
    return {
      frames,
      notes: [],
      instanceNames: Object.fromEntries(instances.map(([name, id]) => [id, name])),
      truth: hasTruth ? truth : undefined,
      loose: metric ? [] : ["metric"],
    };
  },
};

type Pinhole = Omit<Lens, "source">;

async function openMatrices(files: FileTree, path: string): Promise<(name: string) => Promise<Mat4>> {
  const arrays = new FileTree(path, await zipEntries({ path, open: () => files.blob(path) }, path));
  return async (name) => {
    const { width, height, values } = await readNpy(arrays, `${path}/${name}.npy`);
    if (width !== 4 || height < 3 || height > 4)
      throw new CaptureError(`${path}: ${name} is not a 4x4 matrix.`);
    return fromRowMajor(Array.from(values));
  };
}

/** Splits a projection K [R t] by Gram-Schmidt from its last row. */
function decompose(projection: Mat4): { lens: Pinhole; worldFromCamera: Mat4 } {
  const row = (i: number): number[] => [0, 4, 8, 12].map((column) => projection[column + i]);
  const handedness = Math.sign(vec3.dot(vec3.cross(row(0), row(1)), row(2)));
  const [first, second, z] = [0, 1, 2].map((i) =>
    row(i).map((value) => (value * handedness) / vec3.length(row(2))),
  );
  const without = (from: number[], along: number[]): number[] =>
    from.map((value, i) => value - vec3.dot(from, along) * along[i]);
  const unit = (of: number[]): number[] => of.map((value) => value / vec3.length(of));
  const y = unit(without(second, z));
  const x = unit(without(without(first, z), y));
  const [fx, fy, cx, cy] = [vec3.dot(first, x), vec3.dot(second, y), vec3.dot(first, z), vec3.dot(second, z)];
  return {
    lens: { fx, fy, cx: cx + 0.5, cy: cy + 0.5 },
    worldFromCamera: mat4.inverse(fromRowMajor([...x, ...y, ...z])),
  };
}

/** Replica's images are cut to their middle square and shrunk, but keep the whole image's projection. */
function isReplicaCrop({ cx, cy }: Pinhole, { width, height }: typeof REPLICA): boolean {
  return width === height && Math.hypot(cx - REPLICA.width / 2, cy - REPLICA.height / 2) < 1;
}

function cropped(lens: Pinhole): Pinhole {
  const side = REPLICA.height;
  return { ...lens, cx: lens.cx - (REPLICA.width - side) / 2, grid: { width: side, height: side } };
}

function objectsOnly(ids: RawChannel, known: number[]): RawChannel {
  const isObject = (id: number): boolean => id !== BACKGROUND && (!known.length || known.includes(id));
  return { ...ids, values: Uint16Array.from(ids.values, (id) => (isObject(id) ? id : 0)) };
}

function asFloats(channel: RawChannel): Channel<Float32Array> {
  return { ...channel, values: Float32Array.from(channel.values) };
}
