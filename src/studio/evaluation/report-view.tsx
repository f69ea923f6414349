import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Table } from "../../experiments/tables.ts";
import { downloadReport, type Report } from "../state/evaluation.ts";

const TEXT_COLUMNS = new Set(["Id", "Name", "Surface", "Variant"]);

export function ReportView({ report }: { report: Report }): ReactNode {
  return (
    <article aria-label={report.title}>
      <header>
        <h3>{report.title}</h3>
        <button type="button" onClick={() => downloadReport(report, "csv")}>
          <Download /> CSV
        </button>
        <button type="button" onClick={() => downloadReport(report, "markdown")}>
          <Download /> Markdown
        </button>
      </header>
      {Object.entries(report.tables).map(([title, table]) => (
        <TableView key={title} title={title} table={table} />
      ))}
      <p className="quiet">{report.note}</p>
    </article>
  );
}

function TableView({ title, table: [headings, ...rows] }: { title: string; table: Table }): ReactNode {
  const classOf = (heading: string): string | undefined => (TEXT_COLUMNS.has(heading) ? "text" : undefined);
  return (
    <div className="table">
      <table>
        <caption>{title}</caption>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" className={classOf(heading)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row[0] ?? ""}>
              {headings.map((heading, i) => (
                <td key={heading} className={classOf(heading)}>
                  {row[i]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
