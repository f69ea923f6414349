import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { byNumber } from "../../capture/file-tree.ts";
import { isDataSetTable, type Outcome } from "../../experiments/data-set-tables.ts";
import { toCsv, toMarkdown } from "../../experiments/tables.ts";
import { inTheWay, type Out, TakenError } from "../out-folder.ts";
import { namesIn, replaceFile } from "../staging.ts";
import { type Receipt, readReceipt, type SceneWork } from "./scene-folder.ts";

/** A data set's table. It is made from the scenes' own files, so any task of an array can write it at any time. */
export class SummaryTable<Result extends object> {
  readonly #names: string[];

  constructor(
    private readonly work: SceneWork<Result>,
    private readonly out: Out,
    private readonly scenes: readonly string[],
    private readonly recipe: string,
  ) {
    this.#names = [`${work.table}.csv`, `${work.table}.md`];
  }

  get path(): string {
    return join(this.out.path, this.#names[0]);
  }

  /** Throws if writing it would replace the user's own file, or the table of another experiment. */
  async requireFree(): Promise<void> {
    if (this.out.overwrite) return;
    const texts = await this.#read();
    await inTheWay(
      this.out,
      this.#names.filter((_, i) => texts[i] !== undefined && !isDataSetTable(texts[i])),
    );
    for (const [name, { madeFrom }] of await this.#receipts()) {
      if (madeFrom.recipe === this.recipe) continue;
      throw new TakenError(
        `${join(this.out.path, name)} holds a result of other settings, another pack or another version of Roomwright. Choose another --out, or add --overwrite.`,
      );
    }
  }

  /** With no `problem`, it clears an earlier one. */
  noteFailure(scene: string, problem?: string): Promise<void> {
    const path = this.#failurePath(scene);
    return problem === undefined ? rm(path, { force: true }) : replaceFile(path, `${problem}\n`);
  }

  /**
   * It needs no lock. A task that writes a stale table over a newer one sees that when it looks again, and the
   * last to write always looks again.
   */
  async update(): Promise<string> {
    for (;;) {
      const { flat, tables } = this.work.sumUp(await this.#outcomes());
      const texts = [toCsv(flat), toMarkdown(tables)];
      const written = await this.#read();
      // Through UTF-8, which changes a broken character.
      if (texts.every((text, i) => Buffer.from(text).toString() === written[i])) return texts[1];
      for (const [i, name] of this.#names.entries()) await replaceFile(join(this.out.path, name), texts[i]);
    }
  }

  /** Scenes that earlier commands made in the same way keep their rows, unless one has come back under another name. */
  async #outcomes(): Promise<Outcome<Result>[]> {
    const receipts = new Map(
      [...(await this.#receipts())].filter(([, { madeFrom }]) => madeFrom.recipe === this.recipe),
    );
    const listed = new Set(this.scenes.map((name) => receipts.get(name)?.madeFrom.capture));
    const earlier = [...receipts]
      .filter(([, { madeFrom }]) => !listed.has(madeFrom.capture))
      .map(([name]) => name);
    const outcomes: Outcome<Result>[] = [];
    for (const name of [...this.scenes, ...earlier].sort(byNumber)) {
      const problem = (await readIfThere(this.#failurePath(name)))?.trim();
      outcomes.push(problem ? { name, problem } : { name, result: receipts.get(name) as Result | undefined });
    }
    return outcomes;
  }

  async #receipts(): Promise<Map<string, Receipt>> {
    const receipts = new Map<string, Receipt>();
    for (const name of await namesIn(this.out.path)) {
      const receipt = await readReceipt(join(this.out.path, name), this.work.json);
      if (receipt) receipts.set(name, receipt);
    }
    return receipts;
  }

  #read(): Promise<(string | undefined)[]> {
    return Promise.all(this.#names.map((name) => readIfThere(join(this.out.path, name))));
  }

  #failurePath(scene: string): string {
    return join(this.out.path, `${scene}.no-${this.work.json.replace(/json$/, "txt")}`);
  }
}

function readIfThere(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error: NodeJS.ErrnoException) =>
    // On NFS, a file that another machine has just replaced is stale.
    ["ENOENT", "ENOTDIR", "ESTALE"].includes(error.code ?? "") ? undefined : Promise.reject(error),
  );
}
