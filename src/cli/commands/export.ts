import { InvalidArgumentError, Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat } from "../../exports/formats.ts";

/** A list with commas, which may also be given several times. */
export function formatsOption(flags: string): Option {
  return new Option(flags, `any of ${EXPORT_FORMATS.join(", ")}, with commas between, or all`).argParser(
    (text, earlier?: ExportFormat[]) => {
      const formats = text.split(",").flatMap((word) => {
        const name = word.trim().toLowerCase();
        const named = EXPORT_FORMATS.filter((format) => name === format || name === "all");
        if (named.length > 0) return named;
        throw new InvalidArgumentError(`Give any of ${EXPORT_FORMATS.join(", ")}, or all.`);
      });
      return [...new Set([...(earlier ?? []), ...formats])];
    },
  );
}
