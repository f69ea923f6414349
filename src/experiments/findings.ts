import type { AblationRow } from "./ablate.ts";
import type { Evaluation } from "./scorer.ts";
import {
  ablationTable,
  evaluationTables,
  splitByFirstColumn,
  type Table,
  toCsv,
  toMarkdown,
} from "./tables.ts";

/** An experiment's figures, ready to show and to save. */
export interface Findings {
  tables: Record<string, Table>;
  /** How the figures came about. */
  note: string;
  csv: string;
  markdown: string;
}

export const NO_FRAMES_NOTE =
  "A project holds no frames, so only surfaces are scored, and objects are paired with the truth by position.";

export function evaluationFindings(evaluation: Evaluation & { heldOut: boolean }, note?: string): Findings {
  const { objects, scene } = evaluationTables(evaluation);
  note ??= `Images and depth are scored on every fifth frame, ${evaluation.heldOut ? "held out of the run" : "not held out"}.`;
  return findingsOf({ Objects: objects, Scene: scene }, objects, note);
}

export function ablationFindings(rows: readonly AblationRow[], seeds: number): Findings {
  const table = ablationTable(rows);
  const note = `Means over the objects and ${seeds} seed${seeds === 1 ? "" : "s"}, under the paper's preset. Only those scored as a scene have layout.`;
  return findingsOf(splitByFirstColumn(table), table, note);
}

function findingsOf(tables: Findings["tables"], flat: Table, note: string): Findings {
  return { tables, note, csv: toCsv(flat), markdown: `${toMarkdown(tables)}\n${note}\n` };
}
