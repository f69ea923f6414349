import { type Command, InvalidArgumentError, Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat } from "../../exports/formats.ts";
import { type Physics, physicsSchema } from "../../physics/physics.ts";
import { outOf, overwriteOption } from "./options.ts";

/** A change to the physics of some objects, or of all. */
export interface PhysicsChoice {
  ids?: number[];
  physics: Physics;
}

interface Flags extends Partial<Record<"mass" | "friction", PhysicsChoice[]>> {
  format: ExportFormat[];
  object?: number[];
  fixed?: number[];
  free?: number[];
  each?: boolean;
  room: boolean;
  out: string;
  overwrite?: boolean;
}

export function declareExport(program: Command, signal: AbortSignal): void {
  program
    .command("export")
    .description("write a project's scene, or its objects, for other tools and simulators")
    .argument("<project>", "a .roomwright file")
    .addOption(formatsOption("--format <list>").makeOptionMandatory())
    .requiredOption("--out <dir>", "where to write the files")
    .option("--object <ids>", "write only these objects, each on its own", idsIn)
    .addOption(
      new Option("--each", "write every object that is not hidden, each on its own").conflicts("object"),
    )
    .option("--no-room", "leave out the room's surfaces and walls")
    .option("--mass <ids=kg>", "for MJCF and URDF, such as 3=4.5; may be repeated", choiceOf("mass"))
    .option("--friction <[ids=]value>", "likewise; without ids, for every object", choiceOf("friction"))
    .option("--fixed <ids>", "objects that a simulator must not move", idsIn)
    .option("--free <ids>", "objects that it may move, even if they then fall", idsIn)
    .addOption(overwriteOption())
    .action(async (path: string, flags: Flags) => {
      const { format, object, each, room, mass = [], friction = [], fixed = [], free = [] } = flags;
      const both = fixed.find((id) => free.includes(id));
      if (both !== undefined) throw new Error(`Object ${both} cannot be both --fixed and --free.`);
      const choices = [
        ...mass,
        ...friction,
        { ids: fixed, physics: { fixed: true } },
        { ids: free, physics: { fixed: false } },
      ];
      const { exportCommand } = await import("../export-command.ts");
      await exportCommand(
        { path, formats: format, objects: object, each, room, choices },
        outOf(flags),
        signal,
      );
    });
}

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

function idsIn(text: string, earlier: number[] = []): number[] {
  const ids = text.split(",").map((word) => Number(word.trim().match(/^(?:object-)?(\d+)$/)?.[1]));
  if (ids.some(Number.isNaN)) throw new InvalidArgumentError("Give objects' ids, such as 3 or 3,7.");
  return [...earlier, ...ids];
}

function choiceOf(name: "mass" | "friction"): (text: string, earlier?: PhysicsChoice[]) => PhysicsChoice[] {
  const schema = physicsSchema.shape[name].unwrap();
  return (text, earlier = []) => {
    const [, ids, value] = text.match(/^(?:(.*)=)?(.*)$/s) as string[];
    const { data } = schema.safeParse(value.trim() ? Number(value) : undefined);
    if (data === undefined || (name === "mass" && !ids))
      throw new InvalidArgumentError(
        `Give ids and a number from ${schema.minValue} to ${schema.maxValue}, such as 3=0.5.`,
      );
    const choice = { ids: ids === undefined ? undefined : idsIn(ids), physics: { [name]: data } };
    // One for every object never overrules one for some.
    return choice.ids ? [...earlier, choice] : [choice, ...earlier];
  };
}
