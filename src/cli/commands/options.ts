import { InvalidArgumentError, Option } from "commander";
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
