import { type ReactNode, useMemo } from "react";
import type { AssessedGraph, AssessedPlane } from "../../../structure/plane-graph/plane-graph.ts";
import { deficitColour, EXPLORE_COLOURS } from "../colours.ts";
import type { CutAway } from "./cut-away.ts";
import { bead, PaintedLines, PaintedTriangles, polyline } from "./painted.tsx";

/** Smaller facets would bury the room in outlines. */
const MIN_AREA = 0.1;
const GAP_RADIUS = 0.035;

/** The planes coloured by deficit, their spanning tree, and the gap targets. What is cut away is left out. */
export function GraphLayer({
  graph: { planes, tree },
  cut,
  onMap,
  scale,
}: {
  graph: AssessedGraph;
  cut: CutAway;
  onMap: boolean;
  scale: number;
}): ReactNode {
  const { faces, outlines, edges, gaps } = useMemo(() => {
    const isShown = (plane: AssessedPlane): boolean =>
      !cut.planes.includes(plane) && plane.centroid[1] <= cut.lid;
    const shown = planes.filter(isShown);
    const drawn = shown.filter(({ area }) => area >= MIN_AREA * scale ** 2);
    const painted = (order: number[]): { points: number[][]; colour: string }[] =>
      drawn.map(({ corners, deficit }) => ({
        points: order.map((i) => corners[i]),
        colour: deficitColour(deficit),
      }));
    return {
      faces: painted([0, 1, 2, 0, 2, 3]),
      outlines: painted([0, 1, 2, 3, 0]).map((shape) => ({ ...shape, points: polyline(shape.points) })),
      edges: tree
        .map((ends) => ends.map((end) => planes[end]))
        .filter((ends) => ends.every(isShown))
        .map((ends) => ({ points: ends.map(({ centroid }) => centroid), colour: EXPLORE_COLOURS.tree })),
      gaps: shown.flatMap((plane) =>
        plane.gaps.map((gap) => ({ points: bead(gap, GAP_RADIUS * scale), colour: EXPLORE_COLOURS.gap })),
      ),
    };
  }, [planes, tree, cut, scale]);
  return (
    <>
      <PaintedTriangles shapes={faces} opacity={onMap ? 0.07 : 0.3} oneSided />
      <PaintedLines shapes={outlines} />
      <PaintedLines shapes={edges} opacity={0.55} />
      <PaintedTriangles shapes={gaps} />
    </>
  );
}
