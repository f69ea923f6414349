import "./compare.css";
import { sum } from "d3-array";
import { type ReactNode, useEffect, useState } from "react";
import { placedObjects } from "../../experiments/placed-objects.ts";
import type { Table } from "../../experiments/tables.ts";
import { passesIn } from "../../flow/fusion-record.ts";
import { PRESETS } from "../../pipeline/settings.ts";
import { askWith, useCanAsk } from "../engine/ask.ts";
import type { Result } from "../engine/model.ts";
import { FileField } from "../panels/fields.tsx";
import { objectLabel } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { showError, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { chooseTruth, useComparison, useOtherResult } from "./comparison.ts";
import { type Row, settingDifferences } from "./run-differences.ts";

/** The columns of an evaluation's table that say which object a row is of. */
const LABEL_COLUMNS = 2;

export function CompareSection(): ReactNode {
  const shown = useStudio(({ run, shown }) => (run ? undefined : shown));
  const other = useOtherResult();
  const file = useComparison(({ truth }) => truth?.file);
  if (!shown) return null;
  return (
    <Section title="Compare">
      {other ? (
        <Figures left={shown} right={other} />
      ) : (
        <p className="quiet">Put another run beside this one, or colour it by its distance to the truth.</p>
      )}
      <div className="fields">
        <FileField name="Truth" extension=".glb" file={file} onChange={colourByTruth} />
      </div>
    </Section>
  );
}

async function colourByTruth(file?: File): Promise<void> {
  if (await chooseTruth(file)) useView.setState({ colouring: "truth" });
}

function Figures({ left, right }: { left: Result; right: Result }): ReactNode {
  const object = useView(({ selected }) =>
    [...left.objects, ...right.objects].find(({ id }) => id === selected),
  );
  const canAsk = useCanAsk();
  const tables = useScores(left, right, canAsk);
  const results = useStudio(({ results }) => results);
  const both = (name: string, figure: (objects: Result["objects"]) => number): Row => {
    const [a, b] = [left, right].map(({ objects }) =>
      figure(objects.filter(({ id }) => !object || id === object.id)),
    );
    return [name, a.toLocaleString("en"), b.toLocaleString("en")];
  };
  const rows = [
    ...settingDifferences(left.settings, right.settings, PRESETS),
    both("Model passes", (objects) => sum(objects, ({ fusion = [] }) => passesIn(fusion))),
    both("Triangles made", (objects) => sum(objects, ({ mesh }) => mesh.indices.length / 3)),
    ...(tables ? scoreRows(tables, object ? String(object.id) : "mean") : []),
  ];
  return (
    <>
      <table className="comparison">
        <thead>
          <tr>
            <th scope="col">{object ? objectLabel(object) : "All objects"}</th>
            {[left, right].map((result) => (
              <th key={results.indexOf(result)} scope="col">
                Run {results.indexOf(result) + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, a, b]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{a}</td>
              <td>{b}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="quiet" role="status">
        {canAsk
          ? tables
            ? "Images and depth are scored on every fifth frame, not held out."
            : "Scoring both runs…"
          : "Scores need the capture, and WebGPU."}
      </p>
    </>
  );
}

function scoreRows(tables: Table[], id: string): Row[] {
  const cell = ([headings, ...rows]: Table, heading: string): string =>
    rows.find(([first]) => first === id)?.[headings.indexOf(heading)] || "–";
  return tables[0][0]
    .slice(LABEL_COLUMNS)
    .map((heading): Row => [heading, cell(tables[0], heading), cell(tables[1], heading)])
    .filter(([, a, b]) => a !== "–" || b !== "–");
}

function useScores(left: Result, right: Result, canAsk: boolean): Table[] | undefined {
  const truth = useComparison(({ truth }) => truth?.file && truth.objects);
  const [tables, setTables] = useState<Table[]>();
  useEffect(() => {
    if (!canAsk) return;
    const controller = new AbortController();
    const { signal } = controller;
    askWith({ about: left, signal }, "score", [left, right].map(placedObjects), truth).then(
      setTables,
      (error) => signal.aborted || showError("The runs could not be scored", error),
    );
    return () => {
      controller.abort();
      setTables(undefined);
    };
  }, [left, right, truth, canAsk]);
  return tables;
}
