import { unzlibSync } from "fflate";
import { basename, dirname, join } from "pathe";
import { blaming, CaptureError } from "../capture.ts";
import { Cursor } from "../cursor.ts";
import type { FileTree } from "../file-tree.ts";
import { findLabels, scanNetNames } from "../labels/find-labels.ts";
import { requireFrameCount, requireImageSize } from "../limits.ts";
import { readEach, readNumbers } from "../read-text.ts";
import type { Format, ListedFrame, Listing } from "./format.ts";
import { COLOR_FILE, stemOf, withoutClasses } from "./image-folders.ts";
import { fromMatrix } from "./lenses.ts";
import { fromRowMajor, readPoseFile } from "./poses.ts";
import { rawChannel } from "./raw-channel.ts";

const STREAM = /\.sens$/i;
const STREAM_VERSION = 4;
const [PNG_COLOR, JPEG_COLOR] = [1, 2];
const [RAW_DEPTH, ZLIB_DEPTH] = [0, 1];
/** A pose, two times and two lengths. */
const FRAME_HEADER_BYTES = 96;
/** Wall, floor, window, curtain, ceiling, shower walls, door frame and light switch, in ScanNet's raw labels. */
const SHELL_CLASSES = [1, 3, 16, 21, 41, 128, 161, 232];

/** What ScanNet's SensReader exports: `color/`, `depth/`, `pose/` and `intrinsic/`. */
export const scanNet: Format = {
  name: "ScanNet",
  poses: "c2w-opencv",
  // Many tools write this layout.
  loose: ["poses", "depthUnits"],
  roots: (files) => files.parentsOf(/^poses?$/i, /\d\.txt$/i).filter((root) => colorsIn(files, root).length),

  async read(files, root) {
    const [lensPath] = ["depth", "color"].flatMap((kind) =>
      [join(root, "intrinsic"), root].flatMap((folder) =>
        files.list(folder, RegExp(`^intrinsics?_${kind}\\.txt$`, "i")),
      ),
    );
    const lens = lensPath ? fromMatrix(await readNumbers(files, lensPath, [9, 16]), lensPath) : undefined;
    const poseFolder = files.list(join(root, "pose")).length ? "pose" : "poses";
    const hasDepth = files.list(join(root, "depth")).length > 0;
    const { idsOf, ...annotations } = await readAnnotations(files, root);
    const frames = await readEach(files.name, colorsIn(files, root), async (color): Promise<ListedFrame> => {
      const stem = stemOf(color);
      return {
        color,
        depth: hasDepth ? join(root, "depth", `${stem}.png`) : undefined,
        depthUnitsPerMetre: 1000,
        ids: idsOf(stem),
        lens,
        ...(await readPoseFile(files, join(root, poseFolder, `${stem}.txt`))),
      };
    });
    return { frames, notes: [], ...annotations };
  },
};

/** ScanNet's own stream, which holds each frame's pose, JPEG and depth in turn. */
export const scanNetStream: Format = {
  name: "ScanNet .sens",
  poses: "c2w-opencv",
  roots: (files) => files.foldersWith(STREAM),

  async read(files, root) {
    const [path, rival] = files.list(root, STREAM);
    if (rival) throw new CaptureError(`${path} and ${rival} are two captures. Open one of them.`);
    const file = await Cursor.open(files, path, FRAME_HEADER_BYTES);
    const { count, depthCodec, width, height, ...shared } = await readHeader(file);
    const { idsOf, ...annotations } = await readAnnotations(files, root);
    const frames: ListedFrame[] = [];
    for (let i = 0; i < count; i++) {
      await file.need(FRAME_HEADER_BYTES);
      const worldFromCamera = fromRowMajor(file.floats(16));
      file.skip(16);
      const lengths = [file.uint64(), file.uint64()];
      const [color, depth] = lengths.map((length) => {
        const start = file.skip(length);
        return (): Promise<Uint8Array> => file.bytesAt(start, length);
      });
      const place = `${path}, frame ${i}`;
      const unpack = async (): Promise<Uint8Array> =>
        depthCodec === RAW_DEPTH
          ? depth()
          : unzlibSync(await depth(), { out: new Uint8Array(width * height * 2 + 1) });
      frames.push({
        ...shared,
        color: { place, read: color },
        depth: {
          place,
          read: () =>
            blaming(place, "has damaged depth", async () =>
              rawChannel(await unpack(), Uint16Array, width, height),
            ),
        },
        ids: idsOf(String(i)),
        worldFromCamera,
        poseSource: place,
      });
    }
    return { frames, notes: [], ...annotations };
  },
};

function colorsIn(files: FileTree, root: string): string[] {
  return (
    ["color", "rgb", "images"]
      .map((name) => files.list(join(root, name), COLOR_FILE))
      .find((list) => list.length) ?? []
  );
}

async function readHeader(
  file: Cursor,
): Promise<
  Pick<ListedFrame, "lens" | "depthUnitsPerMetre"> &
    Record<"count" | "depthCodec" | "width" | "height", number>
> {
  const { path } = file;
  await file.need(12);
  if (file.uint32() !== STREAM_VERSION) throw new CaptureError(`${path} is not a .sens stream of version 4.`);
  file.skip(file.uint64());
  await file.need(4 * 64 + 36);
  const [, , depthMatrix] = [0, 1, 2, 3].map(() => file.floats(16));
  const [colorCodec, depthCodec, , , width, height] = Array.from({ length: 6 }, () => file.uint32());
  const [[depthUnitsPerMetre], count] = [file.floats(1), file.uint64()];
  if (![PNG_COLOR, JPEG_COLOR].includes(colorCodec) || ![RAW_DEPTH, ZLIB_DEPTH].includes(depthCodec)) {
    throw new CaptureError(
      `${path} has a rare codec. Export it with ScanNet's SensReader, and open that folder.`,
    );
  }
  if (!(depthUnitsPerMetre > 1e-3)) throw new CaptureError(`${path} is damaged: its depth has no unit.`);
  requireImageSize(path, width, height);
  requireFrameCount(path, count);
  const lens = fromMatrix(depthMatrix, path, { width, height });
  return { count, depthCodec, width, height, depthUnitsPerMetre, lens };
}

/** The scene's labelled mesh, and its projected masks, whether their zips are unpacked or not. */
async function readAnnotations(
  files: FileTree,
  root: string,
): Promise<Pick<Listing, "labels" | "instanceNames"> & { idsOf(stem: string): ListedFrame["ids"] }> {
  const folders = files
    .foldersWith(/\.png$/i)
    .filter((folder) => [dirname(folder), dirname(dirname(folder))].includes(root));
  const named = (name: string): string | undefined => folders.find((folder) => basename(folder) === name);
  const [instances, classes] = [named("instance-filt") ?? named("instance"), named("label-filt")];
  const instanceNames = await scanNetNames(files, root);
  return {
    labels: findLabels(files, root),
    instanceNames,
    idsOf(stem) {
      const [ids, labels] = [instances, classes].map((folder) => folder && files.find(folder, `${stem}.png`));
      return ids && labels && !instanceNames ? withoutClasses(files, ids, labels, SHELL_CLASSES) : ids;
    },
  };
}
