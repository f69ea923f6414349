import {
  CaptureError,
  MissingIntrinsicsError,
  NoCaptureError,
  SeveralCapturesError,
} from "../../capture/capture.ts";
import { whatIsLacking } from "../../capture/find-capture.ts";
import { MODEL_FILE } from "../../io/read-mesh.ts";
import { openPicked, treeOf } from "../engine/open-picked.ts";
import type { Picked } from "../engine/source.ts";
import { itemsOf, named } from "./picked-files.ts";

export interface SortedDrop {
  capture?: Picked;
  models?: Picked;
}

/**
 * Tells a capture from the user's models, and throws where there is neither or the capture cannot be opened.
 * A mesh inside a capture's own folder or zip is the scanner's, so only what was dropped beside it counts as models.
 */
export async function sortDrop(picked: Picked): Promise<SortedDrop> {
  if (!(await holdsCapture(picked))) {
    if (await holdsModels(picked)) return { models: picked };
    const lack = whatIsLacking(await treeOf(picked));
    throw new CaptureError(
      `${picked.loose ? "What was given" : picked.name} holds no capture and no model (a GLB, glTF, OBJ or PLY). ${lack}`,
    );
  }
  const items = picked.loose ? itemsOf(picked.files) : [];
  for (const item of items.filter(([{ path }]) => /\/|\.zip$/i.test(path))) {
    // One folder of a capture is no capture, whatever is wrong with it on its own.
    if (!(await holdsCapture(named(item)).catch(() => false))) continue;
    const models = named(items.filter((other) => other !== item).flat());
    if (await holdsModels(models)) return { capture: named(item), models };
  }
  return { capture: picked };
}

/** What only the user can settle is asked when the capture is run. */
function holdsCapture(picked: Picked): Promise<boolean> {
  return openPicked(picked).then(Boolean, (error: Error) => {
    if (error instanceof NoCaptureError) return false;
    if (error instanceof MissingIntrinsicsError || error instanceof SeveralCapturesError) return true;
    throw error;
  });
}

async function holdsModels(picked: Picked): Promise<boolean> {
  return (await treeOf(picked)).paths.some((path) => MODEL_FILE.test(path));
}
