import { Presets, SingleBar } from "cli-progress";
import { type Summary, summaryFacts } from "../capture/check/summary.ts";
import type { LeftOut } from "../pipeline/scene.ts";

export type ShowProgress = (label: string, fraction: number) => void;

const STEPS = 1000;

/** Shows `work`'s progress on standard output: a bar on a terminal, and elsewhere a line a stage. */
export async function withProgress<T>(work: (show: ShowProgress) => Promise<T>): Promise<T> {
  if (!process.stdout.isTTY) {
    let current: string | undefined;
    return work((label) => {
      if (label !== current) console.log(label);
      current = label;
    });
  }
  const format = "{bar} {percentage}%  {duration_formatted}  {label}";
  const bar = new SingleBar(
    { format, stream: process.stdout, barsize: 24, clearOnComplete: true },
    Presets.shades_classic,
  );
  bar.start(STEPS, 0, { label: "Starting" });
  try {
    return await work((label, fraction) => bar.update(Math.floor(fraction * STEPS), { label }));
  } finally {
    bar.stop();
  }
}

/** File names come from the user's files, so line breaks and terminal codes in them become spaces. */
export function oneLine(text: string): string {
  return text.replace(/\s*\p{Cc}+\s*/gu, " ").trim();
}

export function outcomeLines(
  { notes, leftOut, objects: { length } }: { notes: string[]; leftOut: LeftOut[]; objects: unknown[] },
  folder: string,
  names: readonly string[],
): string[] {
  return [
    ...notes.map((note) => `Note: ${note}`),
    ...leftOut.map(({ id, name, reason }) => `Left out object ${id}${name && ` (${name})`}: ${reason}`),
    `Wrote ${length} object${length === 1 ? "" : "s"} to ${folder}: ${names.join(", ")}`,
  ];
}

export function summaryLines(summary?: Summary, used?: number): string[] {
  if (!summary) return [];
  const facts = summaryFacts(summary, used).map(([name, value]) => `${name.toLowerCase()} ${value}`);
  return [`Capture: ${facts.join("; ")}`, ...summary.warnings.map((warning) => `Warning: ${warning}`)];
}

export function complain(message: string): void {
  console.error(oneLine(`roomwright: ${message}`));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function printLines(lines: readonly string[]): void {
  for (const line of lines) console.log(oneLine(line));
}
