import { groups } from "d3-array";
import { csvFormatRows } from "d3-dsv";
import type { AblationRow } from "./ablate.ts";
import type { Evaluation, Scores } from "./scorer.ts";

/** Cells of text, the first row being the headings. */
export type Table = string[][];

/** In the paper's units: the heading, the factor from ours, and the decimals. */
const COLUMNS: Record<keyof Scores, [string, number, number]> = {
  chamfer: ["CD (mm)", 1000, 2],
  accuracy: ["Acc (mm)", 1000, 2],
  completeness: ["Comp (mm)", 1000, 2],
  normalConsistency: ["NC (%)", 100, 2],
  fScore5cm: ["F@5cm", 1, 3],
  fScore1cm: ["F@1cm", 1, 3],
  maskIou: ["IoU", 1, 3],
  psnr: ["PSNR", 1, 2],
  ssim: ["SSIM", 1, 3],
  lpips: ["LPIPS", 1, 3],
  depthWithin3cm: ["Depth within 3 cm (%)", 100, 1],
  depthInFront: ["Over 5 cm in front (%)", 100, 1],
};

/** The paper gives a scene's lengths in centimetres, and its normal consistency as a share. */
const SCENE_COLUMNS: typeof COLUMNS = {
  ...COLUMNS,
  chamfer: ["CD (cm)", 100, 2],
  accuracy: ["Acc (cm)", 100, 2],
  completeness: ["Comp (cm)", 100, 2],
  normalConsistency: ["NC", 1, 3],
};

/** Only the columns that some row has a figure for. */
export function scoreTable(rows: readonly Scores[], columns = COLUMNS): Table {
  const keys = (Object.keys(columns) as (keyof Scores)[]).filter((key) =>
    rows.some((row) => row[key] !== undefined),
  );
  const cell = (value: number | undefined, [, factor, decimals]: [string, number, number]): string =>
    value === undefined ? "" : (value * factor).toFixed(decimals);
  return [
    keys.map((key) => columns[key][0]),
    ...rows.map((row) => keys.map((key) => cell(row[key], columns[key]))),
  ];
}

function sideBySide(...tables: Table[]): Table {
  return tables[0].map((_, row) => tables.flatMap((table) => table[row]));
}

export function evaluationTables({ objects, mean, scene }: Evaluation): { objects: Table; scene: Table } {
  const labels = [
    ["Id", "Name", "Surface"],
    ...objects.map(({ id, name, status }) => [String(id), name, status]),
    ["mean", "", ""],
  ];
  return {
    objects: sideBySide(labels, scoreTable([...objects.map(({ scores }) => scores), mean])),
    scene: scoreTable([scene], SCENE_COLUMNS),
  };
}

export function ablationTable(rows: readonly AblationRow[]): Table {
  return sideBySide(
    [
      ["Experiment", "Variant", "Scored as"],
      ...rows.map(({ experiment, variant, scoredAs }) => [experiment, variant, scoredAs]),
    ],
    scoreTable(rows.map(({ scores }) => scores)),
    [
      ["CD spread (mm)", "Model passes", "Seconds"],
      ...rows.map((row) => [
        row.chamferSpread === undefined ? "" : (row.chamferSpread * 1000).toFixed(2),
        row.modelPasses.toFixed(0),
        row.seconds.toFixed(1),
      ]),
    ],
  );
}

/** One table for each value of the first column, which becomes its title. */
export function splitByFirstColumn([[, ...headings], ...rows]: Table): Record<string, Table> {
  return Object.fromEntries(
    groups(rows, ([title]) => title).map(([title, members]) => [
      title,
      [headings, ...members.map((row) => row.slice(1))],
    ]),
  );
}

/** A cell that a spreadsheet would run as a formula gets an apostrophe in front. */
export function toCsv(table: Table): string {
  const inert = (cell: string): string =>
    /^[=+\-@\t\r]/.test(cell) && Number.isNaN(Number(cell)) ? `'${cell}` : cell;
  return `${csvFormatRows(table.map((row) => row.map(inert)))}\n`;
}

export function toMarkdown(tables: Record<string, Table>): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/[\\|`*_<>[\]&~]/g, "\\$&").replace(/\p{Cc}+/gu, " ")).join(" | ")} |`;
  return Object.entries(tables)
    .map(([title, [headings, ...rows]]) =>
      [`## ${title}`, "", line(headings), line(headings.map(() => "---")), ...rows.map(line), ""].join("\n"),
    )
    .join("\n");
}
