import { basename, dirname, join } from "pathe";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { FileTree } from "../file-tree.ts";
import { readEach, readNumbers } from "../read-text.ts";
import type { Format, Lens, ListedFrame } from "./format.ts";
import { assumeLens, findLens } from "./lenses.ts";
import { readPoseFile } from "./poses.ts";

const POSE = /^frame-\d+\.pose\.txt$/i;
const FRAME_FILE = /^frame-\d+\.(pose\.txt|depth\.png|color\.\w+)$/i;

/** 7-Scenes and 3DMatch: three files a frame, flat or in `seq-NN/` folders that share a world frame. */
export const sevenScenes: Format = {
  name: "7-Scenes",
  poses: "c2w-opencv",
  loose: ["poses", "depthUnits"],
  roots: (files) => [...new Set(files.foldersWith(POSE).map(sceneOf))],

  async read(files, root) {
    const listed: { stem: string; lens: Lens }[] = [];
    for (const folder of files.foldersWith(POSE).filter((place) => sceneOf(place) === root)) {
      const lens = (await findLens(files, folder)) ?? assumeLens([585, 585, 320, 240], "7-Scenes' Kinect");
      const names = new Set(files.list(folder, FRAME_FILE).map((path) => basename(path).split(".")[0]));
      for (const name of names) listed.push({ stem: join(folder, name), lens });
    }
    const frames = await readEach(
      files.name,
      listed,
      async ({ stem, lens }): Promise<ListedFrame> => ({
        color: `${stem}.color.png`,
        depth: `${stem}.depth.png`,
        depthUnitsPerMetre: 1000,
        lens,
        ...(await readPoseFile(files, `${stem}.pose.txt`)),
      }),
    );
    return { frames, notes: [], up: await readUp(files, root) };
  },
};

function sceneOf(folder: string): string {
  return /^seq-\d+(\.zip)?$/i.test(basename(folder)) ? sceneOf(dirname(folder)) : folder;
}

async function readUp(files: FileTree, root: string): Promise<Vec3 | undefined> {
  const path = files.find(root, "gravity-direction.txt");
  const down = path ? await readNumbers(files, path, [3]) : [0, 0, 0];
  return vec3.length(down) > 0 ? vec3.normalize(vec3.negate(down)) : undefined;
}
