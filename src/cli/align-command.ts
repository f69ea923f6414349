import { exportNames } from "../exports/formats.ts";
import { placedSplatsToZip } from "../exports/placed-assets.ts";
import type { AlignFlags } from "./commands/align.ts";
import { outOf } from "./commands/options.ts";
import { toJson, writeAllOrNothing } from "./out-folder.ts";
import { recipeOf } from "./recipe.ts";
import { reportOf } from "./report.ts";
import { runEngine } from "./run-engine.ts";
import { PROJECT, printScene, REPORT, withGlb, writeExports, writeProjectFile } from "./scene-files.ts";

const SPLATS = "splats.zip";

export async function alignCommand(
  capturePath: string,
  assetPaths: string[],
  flags: AlignFlags,
  signal: AbortSignal,
): Promise<void> {
  const job = {
    ...(await recipeOf(flags, { generates: false })),
    capturePath,
    assetPaths,
    assign: flags.assign,
  };
  const formats = withGlb(flags.formats);
  const names = [...exportNames({ formats }), SPLATS, REPORT, PROJECT];
  const { scene, splats } = await writeAllOrNothing({ ...outOf(flags), names }, async (write) => {
    const { scene, assets } = await runEngine("align", job, signal);
    await writeProjectFile({ ...scene, models: assets.map((asset) => ({ ...asset, notes: [] })) }, write);
    await writeExports(scene, { formats, assets, signal }, write);
    const splats = await placedSplatsToZip(scene, assets);
    if (splats) await write(SPLATS, splats);
    await write(REPORT, toJson(reportOf(scene)));
    return { scene, splats };
  });
  printScene(
    scene,
    flags.out,
    names.filter((name) => splats || name !== SPLATS),
  );
}
