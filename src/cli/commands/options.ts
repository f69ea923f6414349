import { InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import type { Out } from "../out-folder.ts";

export function overwriteOption(): Option {
  return new Option("--overwrite", "replace an earlier result in that folder");
}

export function extensionOption(): Option {
  return new Option(
    "--extension <file>",
    "run your own fusion rules, selectors or loss terms; may be repeated",
  ).argParser((path, earlier: string[] = []) => [...earlier, path]);
}

export function outOf({ out, overwrite = false }: { out: string; overwrite?: boolean }): Out {
  return { path: out, overwrite };
}

export function wholeNumber({
  minValue,
  maxValue,
}: Record<"minValue" | "maxValue", number | null>): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= Number(minValue) && value <= Number(maxValue)) return value;
    throw new InvalidArgumentError(`Give a whole number from ${minValue} to ${maxValue}.`);
  };
}

/** A parser of numbers with `separator` between. `shaped` turns them into what the schema takes. */
export function numbers<T>(
  schema: z.ZodType<T>,
  wanted: string,
  shaped: (all: number[]) => unknown = (all) => all,
  separator: string | RegExp = ",",
): (text: string) => T {
  return (text) => {
    const all = text.split(separator).map((part) => (part.trim() ? Number(part) : Number.NaN));
    const { success, data } = schema.safeParse(shaped(all));
    if (success) return data;
    throw new InvalidArgumentError(`Give ${wanted}.`);
  };
}

export function number(
  schema: z.ZodNumber,
  wanted = `a number from ${schema.minValue} to ${schema.maxValue}`,
): (text: string) => number {
  return numbers(schema, wanted, (all) => (all.length === 1 ? all[0] : all));
}
