import { CaptureError } from "../../capture/capture.ts";
import { openAssets } from "../../pipeline/open-assets.ts";
import { stageSample } from "../../procedural/samples/open-sample.ts";
import { decodeImage } from "../engine/decode-image.ts";
import type { OpenedModels } from "../engine/model.ts";
import { openPicked, treeOf } from "../engine/open-picked.ts";
import type { Picked, Source } from "../engine/source.ts";

/** Reads the models, and assigns them to the instances of `source` as far as names tell. */
export async function openModels(picked: Picked, source: Source): Promise<OpenedModels> {
  const instanceNames =
    "files" in source ? (await openPicked(source)).instanceNames : stageSample(source.sample).names;
  const tree = await treeOf(withFolder(picked));
  if (tree.problems.length > 0) throw new CaptureError(tree.problems[0]);
  const { assets, notes } = await openAssets(tree, decodeImage, { instanceNames });
  const models = assets.map((asset) => {
    const file = tree.paths.find((path) => `${asset.name}#`.startsWith(`${path}#`));
    return { ...asset, notes: notes.filter((note) => note.startsWith(`${file}: `)) };
  });
  return { models, instanceNames };
}

/** Generators call every result `mesh.glb`, so a folder's name may be all that tells the instance. */
function withFolder(picked: Picked): Picked {
  const { name, files, loose } = picked;
  if (loose || files[0].path === name) return picked;
  return { name, files: files.map(({ path, file }) => ({ path: `${name}/${path}`, file })) };
}
