import { readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Outcome, Summed } from "../../experiments/data-set-tables.ts";
import type { EngineJob } from "../engine-jobs.ts";
import {
  folderOf,
  inTheWay,
  type Out,
  TakenError,
  toJson,
  type WriteFile,
  writeAllOrNothing,
} from "../out-folder.ts";
import { printLines } from "../progress.ts";
import type { Engine } from "../run-engine.ts";
import { shapesFolder } from "../shapes-folder.ts";
import { namesIn, tidyUp } from "../staging.ts";
import { digest } from "./digest.ts";
import type { Fingerprint } from "./fingerprint.ts";

/** What a command makes of one capture, and of many. */
export interface SceneWork<Result extends object> {
  /** The file that holds the `Result`. It also says what that was made from, and lists the other files. */
  json: string;
  /** All that is written directly into a scene's folder. */
  names: readonly string[];
  /** Writes all but `json`. `print` is called once the result is in place. */
  make(
    engine: Engine,
    job: EngineJob,
    write: WriteFile,
  ): Promise<{ result: Result; print(folder: string): void }>;
  /** The name of a data set's table, with no extension. */
  table: string;
  sumUp(outcomes: Outcome<Result>[]): Summed;
}

const receiptSchema = z.looseObject({
  madeFrom: z.object({ recipe: z.string(), capture: z.string() }),
  files: z.record(z.string(), z.number()),
});

export type Receipt = z.infer<typeof receiptSchema>;

export function readReceipt(folder: string, json: string): Promise<Receipt | undefined> {
  return readFile(join(folder, json), "utf8")
    .then((text) => receiptSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
}

/** The folder for one capture's result. */
export class SceneFolder<Result extends object> {
  constructor(
    private readonly work: SceneWork<Result>,
    private readonly out: Out,
    private readonly madeFrom: Fingerprint,
  ) {}

  /** Whether it holds this very result. It throws a `TakenError` if it holds other work that must stay. */
  async isFinished(): Promise<boolean> {
    await tidyUp(folderOf(this.out));
    const { state, receipt } = await this.#look();
    if (state === "other" && !this.out.overwrite && receipt)
      throw new TakenError(
        `${this.out.path} holds ${this.#difference(receipt)}. Choose another --out, or add --overwrite.`,
      );
    if (state === "other") await inTheWay(this.out, this.work.names);
    return state === "whole";
  }

  async fill(engine: Engine, job: EngineJob): Promise<void> {
    const { work, out, madeFrom } = this;
    const { state, receipt } = await this.#look();
    // An earlier result may have more files than this one.
    const listed = Object.keys(receipt?.files ?? {}).map((path) => path.split("/")[0]);
    const earlier = (await namesIn(out.path)).filter((name) => listed.includes(name));
    const folder = {
      path: out.path,
      names: [...work.names, ...earlier],
      overwrite: out.overwrite || state !== "other",
    };
    const shapesPath = shapesFolder(digest(madeFrom, folderOf(out)));
    try {
      const { print } = await writeAllOrNothing(folder, async (write, files) => {
        const made = await work.make(engine, { ...job, shapesPath }, write);
        await write(work.json, toJson({ ...made.result, madeFrom, files }));
        return made;
      });
      print(out.path);
    } catch (error) {
      if (!(error instanceof TakenError) || !(await this.isFinished())) throw error;
      printLines([`Another command has just written the same result to ${out.path}.`]);
    }
    await rm(shapesPath, { recursive: true, force: true }).catch(() => {});
  }

  /** A "partial" result is this one, from which files were deleted. Making it again loses nothing. */
  async #look(): Promise<{ state: "whole" | "partial" | "other"; receipt?: Receipt }> {
    const { work, out, madeFrom } = this;
    const receipt = await readReceipt(out.path, work.json);
    if (receipt?.madeFrom.recipe !== madeFrom.recipe || receipt.madeFrom.capture !== madeFrom.capture)
      return { state: "other", receipt };
    let state: "whole" | "partial" = "whole";
    for (const [path, bytes] of Object.entries(receipt.files)) {
      const file = await stat(join(out.path, path)).catch(() => undefined);
      if (!file) state = "partial";
      else if (file.size !== bytes) return { state: "other", receipt };
    }
    return { state, receipt };
  }

  #difference({ madeFrom: { recipe, capture } }: Receipt): string {
    if (capture !== this.madeFrom.capture)
      return "the result of another capture, or of one whose files have changed since";
    if (recipe !== this.madeFrom.recipe)
      return "a result of other settings, another pack or another version of Roomwright";
    return "a result that has been changed since it was written";
  }
}
