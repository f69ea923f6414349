import { basename } from "pathe";
import { MODEL_FILE } from "../../../io/read-mesh.ts";
import { treeOf } from "../../engine/open-picked.ts";
import type { Picked } from "../../engine/source.ts";
import { sortDrop } from "../../files/sort-drop.ts";
import type { Place } from "./messages.ts";

/** The capture among what was given, or else its one world. */
export async function findPlace(picked: Picked): Promise<Place> {
  const { capture } = await sortDrop(picked);
  if (capture) return { name: capture.name, capture };
  const paths = (await treeOf(picked)).paths.filter((path) => MODEL_FILE.test(path));
  if (paths.length > 1) {
    const listed = `${paths.slice(0, 3).join(", ")}${paths.length > 3 ? " and more" : ""}`;
    throw new Error(`It holds several worlds: ${listed}. Open one, with any files that it refers to.`);
  }
  return { name: basename(paths[0]), world: picked, path: paths[0] };
}
