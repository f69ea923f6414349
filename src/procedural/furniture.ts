import type { Mesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { lamp, parcel, pendant, plant, screen, vessel } from "./accessories.ts";
import { cabinet, shelves, table } from "./casework.ts";
import { appliance, chandelier, crate, panel } from "./fittings.ts";
import { bed, chair, sofa, stool } from "./seating.ts";

/** Each makes a piece in metres: +Y up, its base at y = 0, centred, and facing +Z. */
export const FURNITURE = {
  chair,
  stool,
  sofa,
  bed,
  table,
  cabinet,
  shelves,
  lamp,
  pendant,
  vessel,
  plant,
  screen,
  parcel,
  chandelier,
  panel,
  appliance,
  crate,
} satisfies Record<string, (random: Random) => Mesh>;

export type FurnitureKind = keyof typeof FURNITURE;
