import { constants } from "node:os";
import { Command } from "commander";
import { version } from "../../package.json";
import { declareAlign } from "./commands/align.ts";
import { declareConvert } from "./commands/convert.ts";
import { declareEvaluate } from "./commands/evaluate.ts";
import { declareExplore } from "./commands/explore.ts";
import { declareExport } from "./commands/export.ts";
import { declarePack } from "./commands/pack.ts";
import { declareReconstruct } from "./commands/reconstruct.ts";
import { declareStudio } from "./commands/studio.ts";
import { declareViews } from "./commands/views.ts";
import { complain, messageOf } from "./progress.ts";
import { DEBUG } from "./run-engine.ts";

const cancel = new AbortController();
let exitCodeOnFailure = 1;
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.once(name, () => {
    exitCodeOnFailure = 128 + constants.signals[name];
    cancel.abort(new Error("Cancelled. Nothing unfinished was written."));
  });
}
// A closed pipe, as after `| head`, is no reason to lose the run.
process.stdout.on("error", () => {});

const program = new Command("roomwright")
  .description("Turns a captured room into separate, complete, correctly placed 3D objects.")
  .version(version)
  .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, "")) });

// Each imports its work only when it runs, so that help and mistakes are answered at once.
declareStudio(program, cancel.signal);
declareReconstruct(program, cancel.signal);
declareAlign(program, cancel.signal);
declareExport(program, cancel.signal);
declareViews(program, cancel.signal);
declareEvaluate(program, cancel.signal);
declareExplore(program, cancel.signal);
declareConvert(program, cancel.signal);
declarePack(program, cancel.signal);

// Commander's own default command would take a misspelt command for its argument.
const words = process.argv.slice(2);
if (words.length === 0 || /^--(port|extension)\b/.test(words[0])) words.unshift("studio");

try {
  await program.parseAsync(words, { from: "user" });
} catch (error) {
  if (DEBUG) console.error(error);
  complain(messageOf(error));
  process.exitCode = exitCodeOnFailure;
}
