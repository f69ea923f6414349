import { expect, test } from "vitest";
import { explorationTable } from "./exploration-table.ts";

test("a strategy's row has the mean and deviation of its seeds, and says which never reached a coverage", () => {
  const [headings, ...rows] = explorationTable([
    { strategy: "A", coverage: 0.92, frames: 300, framesTo90: 120 },
    { strategy: "A", coverage: 0.96, frames: 400, framesTo90: 100, framesTo95: 250 },
    { strategy: "E", coverage: 0.97, frames: 500 },
  ]);
  const column = (heading) => rows.map((row) => row[headings.indexOf(heading)]);
  expect(column("Coverage at 5 cm (%)")).toEqual(["94.0 ± 2.8", "97.0"]);
  expect(column("Frames to 95%")).toEqual(["never, 250", "never"]);
});
