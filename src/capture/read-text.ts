import JSON5 from "json5";
import { z } from "zod";
import { blaming, CaptureError } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import { requireFrameCount } from "./limits.ts";
import { mapAhead } from "./map-ahead.ts";

export interface Line {
  /** The file and line, for a message. */
  place: string;
  text: string;
}

/** How C, Python and Windows print a value that is not finite. */
const NOT_FINITE = /^[+-]?(inf(inity)?|nan(\(\w*\))?|1\.#(inf|ind|qnan)\d*)$/i;
/** A spreadsheet's error, such as #N/A, is no comment: dropping its line would shift the poses after it. */
const COMMENT = /^#(?!N\/A|[A-Z/0]+[!?])/;

/** The lines that are neither blank nor a # comment. */
export async function readLines(files: FileTree, path: string): Promise<Line[]> {
  return (await files.text(path))
    .split(/\r\n|\r|\n/)
    .map((text, i) => ({ place: `${path}, line ${i + 1}`, text: text.trim() }))
    .filter(({ text }) => text && !COMMENT.test(text));
}

/** A line's numbers, of which there must be `count` if it is given. What is not finite becomes NaN. */
export function numbersOf({ place, text }: Line, count?: number): number[] {
  // Commas separate only where nothing else does, so that a decimal comma is never taken for one.
  const words = text
    .replaceAll('"', "")
    .split(/,*(?:[\s;]+,*|$)/)
    .filter(Boolean);
  const numbers = (words.length === 1 ? words[0].split(",").filter(Boolean) : words).map((word) => {
    if (NOT_FINITE.test(word)) return Number.NaN;
    if (!Number.isNaN(Number(word))) return Number(word);
    const hint = /^[+-]?\d+,\d/.test(word) ? " Write decimals with a point." : "";
    throw new CaptureError(`${place}: ${JSON.stringify(word.slice(0, 30))} is not a number.${hint}`);
  });
  if (count !== undefined && numbers.length !== count) {
    throw new CaptureError(`${place}: expected ${count} numbers, found ${numbers.length}.`);
  }
  return numbers;
}

/** All of a file's numbers, however they are laid out. Their count must be one of `counts`. */
export async function readNumbers(files: FileTree, path: string, counts: number[]): Promise<number[]> {
  const numbers = (await readLines(files, path)).flatMap((line) => numbersOf(line));
  if (counts.includes(numbers.length)) return numbers;
  throw new CaptureError(`${path}: expected ${counts.join(" or ")} numbers, found ${numbers.length}.`);
}

/** A pose's entry. Python writes a lost one as NaN or Infinity, and JavaScript as null. */
export const poseNumber = z
  .custom<number | null>((value) => value === null || typeof value === "number", "expected a number")
  .transform((value) => value ?? Number.NaN);

/** Reads something for each frame, several at a time. `place` is blamed if there are too many. */
export async function readEach<Item, Result>(
  place: string,
  items: readonly Item[],
  read: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  requireFrameCount(place, items.length);
  const results: Result[] = [];
  for await (const [, result] of mapAhead(items.keys(), (i) => read(items[i], i))) results.push(result);
  return results;
}

/** JSON5 admits the NaN and Infinity that Python puts in JSON, but is too slow for a data set's megabytes. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}

export async function readJson<T>(files: FileTree, path: string, schema: z.ZodType<T>): Promise<T> {
  const text = await files.text(path);
  const parsed = schema.safeParse(await blaming(path, "is not valid JSON", () => parseJson(text)), {
    error: ({ input }) => (input === undefined ? "it is missing" : undefined),
  });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new CaptureError(`${path}: ${z.core.toDotPath(issue.path) || "the top level"}: ${issue.message}.`);
}
