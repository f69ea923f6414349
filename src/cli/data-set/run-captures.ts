import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { DataSetFlags } from "../commands/run-options.ts";
import type { EngineJob } from "../engine-jobs.ts";
import { blamingFolder, folderOf, type Out, TakenError } from "../out-folder.ts";
import { complain, messageOf, oneLine, printLines } from "../progress.ts";
import { type Recipe, recipeOf } from "../recipe.ts";
import { DEBUG, Engine } from "../run-engine.ts";
import { captureDigest, recipeDigest } from "./fingerprint.ts";
import { SceneFolder, type SceneWork } from "./scene-folder.ts";
import {
  hasPlaceholder,
  type NamedCapture,
  nameCaptures,
  pathFor,
  readList,
  type Share,
  shareOf,
} from "./scenes.ts";
import { SummaryTable } from "./summary-table.ts";

/** Writing the table reads every scene's result. */
const TABLE_EVERY_MILLISECONDS = 60_000;

interface Plan<Result extends object> {
  work: SceneWork<Result>;
  recipe: Recipe;
  recipeDigest: string;
  out: Out;
  engine: Engine;
}

/** Does the work for one capture, straight into `--out`; or for a data set, into a folder each. */
export async function runCaptures<Result extends object>(
  work: SceneWork<Result>,
  given: readonly string[],
  flags: DataSetFlags,
  extras: Partial<Recipe>,
  signal: AbortSignal,
): Promise<void> {
  const { list, share, out: path, overwrite = false } = flags;
  const captures = nameCaptures([...given, ...(list === undefined ? [] : await readList(list))]);
  if (captures.length === 0)
    throw new Error(list ? `${list} lists no capture.` : "Give a capture, or a --list of them.");
  const isDataSet = given.length > 1 || list !== undefined || share !== undefined;
  const recipe = { ...(await recipeOf(flags, { isDataSet })), ...extras };
  const ownPaths = { masks: recipe.importOptions?.masks, truth: recipe.truthPath, result: recipe.resultPath };
  for (const [flag, template] of Object.entries(ownPaths)) {
    if (captures.length > 1 && template && !hasPlaceholder(template))
      throw new Error(`Each capture needs its own --${flag}. Put {capture} or {scene} in its path.`);
  }
  const engine = new Engine(signal);
  const plan = {
    work,
    recipe,
    recipeDigest: await recipeDigest(recipe, work.names),
    out: { path, overwrite },
    engine,
  };
  try {
    await (isDataSet ? runDataSet(plan, captures, share, signal) : runOne(plan, captures[0]));
  } finally {
    engine.stop();
  }
}

async function runOne<Result extends object>(plan: Plan<Result>, capture: NamedCapture): Promise<void> {
  const { job, folder } = await prepare(plan, capture, plan.out.path);
  if (await folder.isFinished())
    printLines([`${plan.out.path} holds this result already. To run again, delete it.`]);
  else await folder.fill(plan.engine, job);
}

async function runDataSet<Result extends object>(
  plan: Plan<Result>,
  all: NamedCapture[],
  share: Share | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { work, recipe, out, engine } = plan;
  const table = new SummaryTable(
    work,
    out,
    all.map(({ name }) => name),
    plan.recipeDigest,
  );
  await table.requireFree();
  const mine = shareOf(all, share);
  // Other work in any scene's folder stops the command before it has changed anything.
  const waiting = new Map<string, () => Promise<void>>();
  for (const capture of mine) {
    signal.throwIfAborted();
    try {
      const { job, folder } = await prepare(plan, capture, join(out.path, capture.name));
      if (!(await folder.isFinished())) waiting.set(capture.name, () => folder.fill(engine, job));
    } catch (error) {
      if (error instanceof TakenError) throw error;
      waiting.set(capture.name, () => Promise.reject(error));
    }
  }
  if (waiting.size > 0) await engine.run("warmUp", recipe);
  await mkdir(out.path, { recursive: true }).catch(blamingFolder(out));
  for (const { name } of mine) await table.noteFailure(name);
  const skipped = mine.length - waiting.size;
  if (skipped > 0) printLines([`Finished already: ${skipped} of ${mine.length} scenes.`]);

  let [failures, tableWritten] = [0, Number.NEGATIVE_INFINITY];
  for (const [i, [name, run]] of [...waiting].entries()) {
    if (performance.now() - tableWritten > TABLE_EVERY_MILLISECONDS) {
      await table.update().catch(blamingFolder(out));
      tableWritten = performance.now();
    }
    printLines([`Scene ${skipped + i + 1} of ${mine.length}: ${name}`]);
    await run().catch(async (error) => {
      signal.throwIfAborted();
      if (DEBUG) console.error(error);
      failures++;
      complain(`${name}: ${messageOf(error)}`);
      await table.noteFailure(name, oneLine(messageOf(error)) || "It failed.").catch(blamingFolder(out));
    });
  }
  console.log(`\n${await table.update().catch(blamingFolder(out))}`);
  if (failures > 0) throw new Error(`${failures} of ${mine.length} scenes failed. ${table.path} says why.`);
  printLines([`The table is ${table.path}`]);
}

async function prepare<Result extends object>(
  { work, recipe, recipeDigest, out }: Plan<Result>,
  capture: NamedCapture,
  path: string,
): Promise<{ job: EngineJob; folder: SceneFolder<Result> }> {
  const job = {
    ...recipe,
    capturePath: capture.path,
    importOptions: { ...recipe.importOptions, masks: pathFor(capture, recipe.importOptions?.masks) },
    truthPath: pathFor(capture, recipe.truthPath),
    resultPath: pathFor(capture, recipe.resultPath),
  };
  const outputs = ["", ...work.names].map((name) => join(folderOf(out), name));
  const madeFrom = { recipe: recipeDigest, capture: await captureDigest(job, outputs) };
  return { job, folder: new SceneFolder(work, { ...out, path }, madeFrom) };
}
