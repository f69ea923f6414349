import { join, normalize } from "pathe";
import { blaming } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { leftOutNote } from "../left-out-note.ts";
import { once } from "../schedule.ts";
import { hasColmapModel, modelFile, readColmapPoints, readColmapViews } from "./colmap-model.ts";
import type { Format, ListedFrame, RawChannel } from "./format.ts";
import { rawChannel } from "./raw-channel.ts";

const IMAGE_FOLDERS = [
  "images",
  "input",
  "rgb",
  "color",
  "resized_images",
  "images_2",
  "images_4",
  "images_8",
  ".",
];
const MODEL_FOLDER = /(^|\/)((colmap(_text)?|distorted)(\/|$))?(sparse(\/\d+)?)?$/i;

/** A COLMAP project: a sparse model, its images, and perhaps dense or sensor depth. */
export const colmap: Format = {
  name: "COLMAP",
  poses: "w2c-opencv",
  loose: ["metric"],
  roots: (files) => modelFolders(files).map(projectOf),

  async read(files, top) {
    const all = modelFolders(files);
    const hasDense = (folder: string): boolean => files.list(join(folder, "stereo/depth_maps")).length > 0;
    const hasImages = (folder: string): boolean => files.list(join(folder, "images")).length > 0;
    // A dense workspace has undistorted images, and a model for them.
    const workspaces = [top, join(top, "dense"), join(top, "dense/0")].filter((folder) =>
      all.some((model) => projectOf(model) === folder),
    );
    const root = workspaces.find(hasDense) ?? workspaces.find(hasImages) ?? top;
    const own = all.filter((folder) => projectOf(folder) === root);
    // Gaussian splatting keeps the model of the images as they were before undistortion in distorted/.
    const undistorted = own.filter((folder) => !/(^|\/)distorted\//.test(folder));
    const [model, ...others] = undistorted.length ? undistorted : own;
    const notes = others.length ? [`Of ${others.length + 1} COLMAP models, ${model}/ is used.`] : [];
    const views = await readColmapViews(files, model);

    const folders = IMAGE_FOLDERS.map((name) => join(root, name));
    const images = folders.find((folder) => views.some(({ name }) => files.find(folder, name))) ?? folders[0];
    const pointsPath = modelFile(files, model, "points3D");
    const points = pointsPath ? once(() => readColmapPoints(files, pointsPath)) : undefined;
    const seenFrom = async (id: number): Promise<Float32Array> => {
      const { positions = [], seenBy } = (await points?.()) ?? {};
      if (!seenBy?.size) return Float32Array.from(positions);
      return Float32Array.from(
        seenBy.get(id)?.flatMap((index) => positions.slice(index * 3, index * 3 + 3)) ?? [],
      );
    };
    const listed = views.map(({ id, name, ...view }) => ({
      ...view,
      ...depthOf(files, root, normalize(name)),
      color: files.resolve(images, name),
      sparsePoints: points && (() => seenFrom(id)),
    }));
    const hasDepth = listed.some(({ depth }) => depth);
    const depthless = listed.filter(({ depth }) => hasDepth && !depth).map(({ color }) => color);
    return {
      frames: listed.filter(({ depth }) => depth || !hasDepth),
      notes: [...notes, ...leftOutNote("no depth map", depthless)],
      sparsePoints: points && (async () => Float32Array.from((await points()).positions)),
      loose: hasDepth && !hasDense(root) ? ["metric", "depthUnits"] : ["metric"],
    };
  },
};

function modelFolders(files: FileTree): string[] {
  return files.foldersWith(/^cameras\.(bin|txt)$/i).filter((folder) => hasColmapModel(files, folder));
}

function projectOf(model: string): string {
  return model.replace(MODEL_FOLDER, "") || ".";
}

/** COLMAP's own depth map, or else a sensor's in `depth/`. */
function depthOf(
  files: FileTree,
  root: string,
  name: string,
): Pick<ListedFrame, "depth" | "depthUnitsPerMetre"> {
  const [dense] = ["geometric", "photometric"].flatMap(
    (kind) => files.find(root, `stereo/depth_maps/${name}.${kind}.bin`) ?? [],
  );
  if (dense)
    return { depth: { place: dense, read: () => readDepthMap(files, dense) }, depthUnitsPerMetre: 1 };
  const depth = files.find(root, `depth/${name.replace(/\.\w+$/, "")}.png`);
  return { depth, depthUnitsPerMetre: /\.npy$/i.test(depth ?? "") ? 1 : 1000 };
}

async function readDepthMap(files: FileTree, path: string): Promise<RawChannel> {
  const bytes = await files.bytes(path);
  return blaming(path, "is a damaged depth map", () => {
    const header = String.fromCharCode(...bytes.subarray(0, 32)).match(/^([1-9]\d*)&([1-9]\d*)&1&/);
    if (!header) throw new Error("it has no header");
    return rawChannel(bytes.subarray(header[0].length), Float32Array, Number(header[1]), Number(header[2]));
  });
}
