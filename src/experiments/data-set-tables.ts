import { groups, mean } from "d3-array";
import type { AblationRow } from "./ablate.ts";
import { type Evaluation, meanScores } from "./scorer.ts";
import { ablationTable, scoreTable, splitByFirstColumn, type Table } from "./tables.ts";

/** One scene of a data set. With neither a result nor a problem, it has yet to run. */
export interface Outcome<Result> {
  name: string;
  result?: Result;
  problem?: string;
}

/** The figures as one table for a program, and as several for people. */
export interface Summed {
  flat: Table;
  tables: Record<string, Table>;
}

/** Whether this CSV or Markdown came from a `Summed`. */
export function isDataSetTable(text: string): boolean {
  return /^(Scene,Status,|## Scenes\n\n\| Scene \| Status \|)/.test(text);
}

/** `figuresOf` gives the headings and a row for each result. Any rows after those are means over the results. */
export function sceneTable<Result>(
  outcomes: Outcome<Result>[],
  figuresOf: (results: Result[]) => Table,
): Summed {
  const results = outcomes.flatMap(({ result }) => (result ? [result] : []));
  const [headings, ...rows] = figuresOf(results);
  const count = (some: Outcome<Result>[]): number => new Set(some.map(({ name }) => name)).size;
  const done = `${count(outcomes.filter(({ result }) => result))} of ${count(outcomes)}`;
  const flat = [
    ["Scene", "Status", ...headings, "Problem"],
    ...outcomes.map(({ name, result, problem = "" }) => [
      name,
      result ? "done" : problem ? "failed" : "waiting",
      ...((result && rows.shift()) ?? headings.map(() => "")),
      problem,
    ]),
    ...rows.map((row) => ["mean", done, ...row, ""]),
  ];
  return { flat, tables: { Scenes: flat } };
}

/** A scene's figures are its means over objects, and each scene counts alike in the last row. */
export function sumUpEvaluations(outcomes: Outcome<Evaluation>[]): Summed {
  return sceneTable(outcomes, (results) => {
    const scores = results.map((result) => result.mean);
    const counts = [
      ["Objects", "Missing"],
      ...results.map(({ objects }) =>
        [objects, objects.filter(({ status }) => status === "missing")].map(({ length }) => `${length}`),
      ),
      ["", ""],
    ];
    return scoreTable([...scores, meanScores(scores)]).map((row, i) => [...counts[i], ...row]);
  });
}

/** The flat table has every scene's rows and then their means. The others have only the means. */
export function sumUpAblations(outcomes: Outcome<{ rows: AblationRow[] }>[]): Summed {
  const byRow = outcomes.flatMap(
    ({ result, ...scene }) => result?.rows.map((row) => ({ ...scene, result: row })) ?? scene,
  );
  const all = outcomes.flatMap(({ result }) => result?.rows ?? []);
  const means = groups(all, ({ experiment, variant }) => `${experiment}\n${variant}`).map(([, rows]) => ({
    ...rows[0],
    scores: meanScores(rows.map(({ scores }) => scores)),
    chamferSpread: mean(rows, (row) => row.chamferSpread),
    modelPasses: mean(rows, (row) => row.modelPasses) ?? 0,
    seconds: mean(rows, (row) => row.seconds) ?? 0,
  }));
  return {
    flat: sceneTable<AblationRow>(byRow, (rows) => ablationTable([...rows, ...means])).flat,
    tables: { ...sceneTable(outcomes, () => [[]]).tables, ...splitByFirstColumn(ablationTable(means)) },
  };
}
