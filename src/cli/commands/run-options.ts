import { type Command, InvalidArgumentError } from "commander";
import type { Share } from "../data-set/scenes.ts";
import { addReadingOptions, addSceneOptions, CAPTURE_HELP, type CaptureFlags } from "./capture-options.ts";
import { extensionOption, overwriteOption } from "./options.ts";
import { addGeneratingOptions, addSettingsOptions, type SettingsFlags } from "./settings-options.ts";

export interface RunFlags extends CaptureFlags, SettingsFlags {
  out: string;
  overwrite?: boolean;
  extension?: string[];
}

export interface DataSetFlags extends RunFlags {
  list?: string;
  share?: Share;
}

/** A command that runs the pipeline on one capture. */
export function runCommand(program: Command, name: string, outputs: string): Command {
  return addRunOptions(program.command(name).argument("<capture>", CAPTURE_HELP), outputs);
}

/** A command that generates objects, for one capture or for many. */
export function dataSetCommand(program: Command, name: string, outputs: string): Command {
  const command = program.command(name).argument("[captures...]", `each ${CAPTURE_HELP}`);
  return addGeneratingOptions(addRunOptions(command, `${outputs}; for several captures, in a folder each`))
    .option("--list <file>", "a text file with a capture a line")
    .option("--share <task/tasks>", "do only this task's share of the captures, as 3/8", share)
    .addOption(overwriteOption());
}

function addRunOptions(command: Command, outputs: string): Command {
  command.requiredOption("--out <dir>", `where to write ${outputs}`).addOption(extensionOption());
  return addSceneOptions(addReadingOptions(addSettingsOptions(command)));
}

function share(text: string): Share {
  const [task, tasks] = (text.match(/^(\d{1,9})\/(\d{1,9})$/) ?? []).slice(1).map(Number);
  if (tasks > 0 && task <= tasks) return [task, tasks];
  throw new InvalidArgumentError("Give a task's number and the count of tasks, as 3/8.");
}
