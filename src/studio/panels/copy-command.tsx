import { Check, Terminal } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Result } from "../engine/model.ts";
import { extensionNames } from "../extensions.ts";
import { resultSources } from "../state/sources.ts";
import { showError, useStudio } from "../state/store.ts";

/** Shows the command that makes the run on view again, and puts it on the clipboard. */
export function CopyCommand(): ReactNode {
  const shown = useStudio(({ run, shown }) => (run ? undefined : shown));
  const [copied, setCopied] = useState<{ of: Result; line: string }>();
  if (!shown) return null;
  const copy = async (): Promise<void> => {
    const line = await commandOf(shown);
    setCopied({ of: shown, line });
    await navigator.clipboard.writeText(line);
  };
  const line = copied?.of === shown ? copied.line : undefined;
  return (
    <>
      <button
        type="button"
        onClick={() => copy().catch((error) => showError("Copy the command by hand", error))}
      >
        {line ? <Check /> : <Terminal />} Copy as a command
      </button>
      {line && <code className="command">{line}</code>}
      {line && resultSources.get(shown)?.corrections && (
        <p className="quiet">
          Your corrected masks are not in it. Save the project, and add --settings with its file.
        </p>
      )}
    </>
  );
}

async function commandOf(result: Result): Promise<string> {
  const { commandLine } = await import("../../pipeline/command-line.ts");
  const { survey, settings, models } = result;
  const source = resultSources.get(result);
  return commandLine({
    capture: source && "sample" in source ? `sample:${source.sample}` : (source?.name ?? survey.name),
    settings,
    extensions: extensionNames(),
    options: survey.summary?.options,
    models: models && [...new Set(models.map(({ name }) => name))],
  });
}
