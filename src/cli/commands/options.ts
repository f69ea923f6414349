import { InvalidArgumentError, Option } from "commander";

export function overwriteOption(): Option {
  return new Option("--overwrite", "replace an earlier result in that folder");
}

export function outOf({ out, overwrite = false }: { out: string; overwrite?: boolean }): {
  path: string;
  overwrite: boolean;
} {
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
