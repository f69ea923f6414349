import { basename, dirname, join } from "pathe";
import { z } from "zod";
import type { Mat4 } from "../../geometry/transform.ts";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { findLabels, type LabelledScan } from "../labels/find-labels.ts";
import { requireFrameCount } from "../limits.ts";
import { imageSize } from "../read-channel.ts";
import { numbersOf, readJson, readLines } from "../read-text.ts";
import type { Format, Lens, ListedFrame } from "./format.ts";
import { COLOR_FILE, numberIn, withoutClasses } from "./image-folders.ts";
import { assumeLens, findLens, fromOpenCv } from "./lenses.ts";
import { fromRowMajor } from "./poses.ts";

const NICE_SLAM_UNITS = 6553.5;
/** What vMAP counts as the room itself: beams, blinds, curtains, ceiling, floor, pillars, walls, windows and the like. */
const SHELL_CLASSES = [5, 12, 30, 31, 40, 60, 79, 92, 93, 95, 97, 98];

const positive = z.number().positive();
const paramsSchema = z.object({
  camera: z.object({
    ...{ w: positive, h: positive, fx: positive, fy: positive },
    ...{ cx: z.number(), cy: z.number(), scale: positive },
  }),
});

/** iMAP's renders of Replica, as NICE-SLAM packs them: `results/` and `traj.txt`. */
export const niceSlam: Format = {
  name: "Replica (NICE-SLAM)",
  poses: "c2w-opencv",
  // People save their own captures this way, in millimetres.
  loose: ["poses", "depthUnits"],
  roots: (files) => files.parentsOf(/^results$/i, /^(frame|depth)\d+\.(jpe?g|png)$/i),

  async read(files, root) {
    const path = files.find(root, "cam_params.json") ?? files.find(root, "../cam_params.json");
    const camera = path && (await readJson(files, path, paramsSchema)).camera;
    const lens = camera
      ? fromOpenCv([camera.fx, camera.fy, camera.cx, camera.cy], path, { width: camera.w, height: camera.h })
      : ((await findLens(files, root)) ??
        assumeLens([600, 600, 599.5, 339.5], "NICE-SLAM's Replica camera", { width: 1200, height: 680 }));
    const colors = files.list(join(root, "results"), /^frame\d+\.\w+$/i);
    const frames = await posedByNumber(files, files.resolve(root, "traj.txt"), colors);
    return {
      frames: frames.map((frame) => ({
        ...frame,
        depth: join(root, "results", `depth${basename(frame.color).replace(/\D/g, "")}.png`),
        depthUnitsPerMetre: camera ? camera.scale : NICE_SLAM_UNITS,
        lens,
      })),
      notes: [],
      labels: findHabitat(files, root),
    };
  },
};

/** Habitat's renders of Replica, as vMAP and Semantic-NeRF pack them. */
export const vmap: Format = {
  name: "Replica (vMAP)",
  poses: "c2w-opencv",
  roots: (files) => files.foldersWith(/^traj_w_c\.txt$/i),

  async read(files, root) {
    const colors = files.list(join(root, "rgb"), COLOR_FILE);
    const posed = await posedByNumber(files, files.resolve(root, "traj_w_c.txt"), colors);
    const lens = (await findLens(files, root)) ?? (await habitatLens(files, colors[0]));
    const labels = findHabitat(files, root);
    const frames = posed.map((frame): ListedFrame => {
      const number = numberIn(frame.color);
      const [ids, classes] = ["semantic_instance", "semantic_class"].map((kind) =>
        files.find(root, `${kind}/${kind}_${number}.png`),
      );
      return {
        ...frame,
        depth: join(root, `depth/depth_${number}.png`),
        depthUnitsPerMetre: 1000,
        // Without the mesh's names, only the classes tell a wall from an object.
        ids: ids && classes && !labels ? withoutClasses(files, ids, classes, SHELL_CLASSES) : ids,
        lens,
      };
    });
    return { frames, notes: [], labels };
  },
};

/** Line N is the pose of the image numbered N. There may be more poses than images. */
async function posedByNumber(
  files: FileTree,
  path: string,
  colors: string[],
): Promise<{ color: string; worldFromCamera: Mat4; poseSource: string }[]> {
  requireFrameCount(path, colors.length);
  const lines = await readLines(files, path);
  if (!colors.length) throw new CaptureError(`${path} has no colour images beside it.`);
  return colors.map((color) => {
    const line = lines[numberIn(color)];
    if (!line) throw new CaptureError(`${path} has ${lines.length} poses, and so none for ${color}.`);
    return { color, worldFromCamera: fromRowMajor(numbersOf(line, 16)), poseSource: line.place };
  });
}

/** Habitat sees 90 degrees across, at any size. */
async function habitatLens(files: FileTree, color: string): Promise<Lens> {
  const { width, height } = await imageSize(files, color);
  const numbers = [width / 2, width / 2, (width - 1) / 2, (height - 1) / 2] as const;
  return assumeLens(numbers, "Habitat's 90-degree camera", { width, height });
}

/** In the scene's folder or one above it, or in the original data set's folder, where `room0` is `room_0`. */
function findHabitat(files: FileTree, root: string): LabelledScan | undefined {
  const sceneName = (folder: string): string => basename(folder).replaceAll("_", "").toLowerCase();
  const scene = sceneName(root === "." ? files.name : root);
  const namesakes = files
    .foldersWith(/^mesh_semantic\.ply$/i)
    .filter((folder) => sceneName(dirname(folder)) === scene);
  const near = [".", "habitat", "../habitat", "../../habitat"].map((place) => join(root, place));
  return [...near, ...namesakes].map((folder) => findLabels(files, folder)).find(Boolean);
}
