import { type ReactNode, useMemo } from "react";
import { cameraPosition } from "../../../geometry/camera.ts";
import type { Vec3 } from "../../../geometry/transform.ts";
import type { NextScan } from "../../../planning/next-scans.ts";
import { frustum } from "../../viewport/frustum.ts";
import { Lines } from "../../viewport/lines.tsx";
import { EXPLORE_COLOURS } from "../colours.ts";
import { bead, PaintedLines, PaintedTriangles, type Shape } from "./painted.tsx";

/** In a room's metres. */
const [FRUSTUM_DEPTH, GAP_RADIUS, MAX_RADIUS] = [0.45, 0.05, 0.12];

/** Where to scan next. Each pose shows what it would fill, or only the selected one does. */
export function NextScans({
  scans,
  selected,
  scale,
}: {
  scans: NextScan[];
  selected?: number;
  scale: number;
}): ReactNode {
  const { others, chosen, rays, filled } = useMemo(() => {
    const one = scans.filter((_, i) => i === selected);
    const outlines = (some: NextScan[]): Vec3[] =>
      some.flatMap(({ camera }) => frustum(camera, FRUSTUM_DEPTH * scale));
    return {
      others: outlines(scans.filter((scan) => !one.includes(scan))),
      chosen: outlines(one),
      rays: one.map(({ camera, points }) => ({
        points: points.flatMap((point) => [cameraPosition(camera), point]),
        colour: EXPLORE_COLOURS.scan,
      })),
      filled: (one.length > 0 ? one : scans).flatMap((scan) => beadsOf(scan, scale)),
    };
  }, [scans, selected, scale]);
  return (
    <>
      <Lines points={others} colour={EXPLORE_COLOURS.scan} width={2.2} />
      <Lines points={chosen} colour={EXPLORE_COLOURS.agent} width={3} />
      <PaintedLines shapes={rays} opacity={0.6} />
      <PaintedTriangles shapes={filled} opacity={0.85} />
    </>
  );
}

/** A sample's bead grows with the area that it stands for. */
function beadsOf({ area, points, gaps }: NextScan, scale: number): Shape[] {
  const radius = Math.min(MAX_RADIUS * scale, Math.sqrt(area / points.length) / 4);
  return [
    { points: points.flatMap((point) => bead(point, radius)), colour: EXPLORE_COLOURS.scan },
    { points: gaps.flatMap((gap) => bead(gap, GAP_RADIUS * scale)), colour: EXPLORE_COLOURS.gap },
  ];
}
