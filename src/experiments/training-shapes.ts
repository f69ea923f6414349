import { groups } from "d3-array";
import { basename } from "pathe";
import { z } from "zod";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { mat4 } from "../geometry/transform.ts";
import { FURNITURE, type FurnitureKind } from "../procedural/furniture.ts";
import type { TrainingShape } from "./training-scene.ts";

/** A mesh folder's `manifest.json`. */
export const meshListSchema = z.array(
  z.object({
    file: z.string(),
    category: z.string().default("misc"),
    real_size: z.boolean().default(true),
    /** Shared by recolourings of one shape. */
    shape_group: z.string().optional(),
  }),
);
export type MeshEntry = z.infer<typeof meshListSchema>[number];

/** How often a category is drawn, and its longest side in metres for meshes of no real size. */
const CATEGORIES: Record<string, { weight: number; metres: number }> = {
  chair: { weight: 15, metres: 0.9 },
  table: { weight: 13, metres: 1.3 },
  cabinet: { weight: 12, metres: 1.3 },
  sofa: { weight: 8, metres: 1.9 },
  bed: { weight: 6, metres: 2.1 },
  shelf: { weight: 5, metres: 1.4 },
  lamp: { weight: 5, metres: 0.9 },
  appliance: { weight: 5, metres: 0.9 },
  vessel: { weight: 5, metres: 0.25 },
  misc: { weight: 7, metres: 0.5 },
};
const OTHER_CATEGORY = { weight: 3, metres: 0.6 };
const PROCEDURAL_SHARE = 0.42;
const PROCEDURAL_WEIGHTS: Record<FurnitureKind, number> = {
  cabinet: 8,
  table: 7,
  chair: 6,
  sofa: 6,
  bed: 4,
  shelves: 2,
  pendant: 1,
  parcel: 2,
  stool: 1,
  lamp: 1,
  vessel: 3,
  plant: 1,
  screen: 1,
  chandelier: 1,
  panel: 2,
  appliance: 2,
  crate: 1,
};
/** A longest side outside these is in another unit. */
const REAL_METRES = { least: 0.02, most: 6 };
const HELD_OUT_EVERY = 16;

/** Splits by shape, so that a recolouring of a training mesh is never held out. */
export function splitMeshes(entries: MeshEntry[]): { training: MeshEntry[]; validation: MeshEntry[] } {
  const shapes = groups(entries, (entry) => entry.shape_group ?? entry.file).map(([, members]) => members);
  const side = (heldOut: boolean): MeshEntry[] =>
    shapes.filter((_, i) => ((i + 1) % HELD_OUT_EVERY === 0) === heldOut).flat();
  return { training: side(false), validation: side(true) };
}

/** Draws a mesh or a procedural piece, favouring what rooms are full of. */
export async function drawShape(
  entries: MeshEntry[],
  load: (file: string) => Promise<Mesh>,
  random: Random,
): Promise<TrainingShape> {
  if (entries.length === 0 || random.chance(PROCEDURAL_SHARE)) {
    const kind = weighted(
      Object.keys(FURNITURE) as FurnitureKind[],
      (name) => PROCEDURAL_WEIGHTS[name],
      random,
    );
    return { category: kind, mount: mountOf(kind), mesh: grounded(FURNITURE[kind](random)) };
  }
  const traits = (category: string): typeof OTHER_CATEGORY => CATEGORIES[category] ?? OTHER_CATEGORY;
  const [category, members] = weighted(
    groups(entries, (entry) => entry.category),
    ([name]) => traits(name).weight,
    random,
  );
  const entry = random.pick(members);
  const mesh = await load(entry.file);
  const longest = Math.max(...boxSize(boundsOf(mesh.positions)));
  const isInMetres = entry.real_size && longest > REAL_METRES.least && longest < REAL_METRES.most;
  const metres = isInMetres ? undefined : traits(category).metres * random.between(0.7, 1.3);
  return { category, mount: mountOf(basename(entry.file)), mesh: grounded(mesh, metres) };
}

function mountOf(name: string): TrainingShape["mount"] {
  if (/pendant|chandelier|ceiling|hanging.?light/i.test(name)) return "ceiling";
  return /panel|wall|upper|hood|painting|poster|mirror|frame(?!_standing)/i.test(name) ? "wall" : undefined;
}

function weighted<T>(items: T[], weight: (item: T) => number, random: Random): T {
  return random.pick(items.flatMap((item) => Array<T>(weight(item)).fill(item)));
}

/** Centres a mesh and stands it on y = 0, with its longest side at `metres` if given. */
function grounded(mesh: Mesh, metres?: number): Mesh {
  const bounds = boundsOf(mesh.positions);
  const [x, , z] = boxCentre(bounds);
  const scale = metres ? metres / Math.max(...boxSize(bounds)) : 1;
  return transformMesh(mesh, mat4.translate(mat4.uniformScaling(scale), [-x, -bounds.min[1], -z]));
}
