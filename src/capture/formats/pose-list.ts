import { requireFrameCount } from "../limits.ts";
import { numbersOf, readLines } from "../read-text.ts";
import type { Format } from "./format.ts";
import { pairImages } from "./image-folders.ts";
import { findLens } from "./lenses.ts";
import { fromRowMajor } from "./poses.ts";

const POSES = /^poses\.txt$/i;

/** DeepVideoMVS's layout: `images/`, `depth/`, `K.txt`, and `poses.txt` with a matrix a line. */
export const poseList: Format = {
  name: "K.txt + poses.txt",
  poses: "c2w-opencv",
  loose: ["poses", "depthUnits"],
  roots: (files) => files.foldersWith(POSES),

  async read(files, root) {
    const lens = await findLens(files, root);
    const [path] = files.list(root, POSES);
    const lines = await readLines(files, path);
    requireFrameCount(path, lines.length);
    const poses = lines.map((line) => fromRowMajor(numbersOf(line, 16)));
    const frames = pairImages(files, root, path, poses.length).map((images, i) => ({
      ...images,
      depthUnitsPerMetre: 1000,
      lens,
      worldFromCamera: poses[i],
      poseSource: lines[i].place,
    }));
    return { frames, notes: [] };
  },
};
