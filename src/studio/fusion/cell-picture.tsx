import { mean } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { boxCorners } from "../../geometry/box.ts";
import { mat4, transformPoints, vec3 } from "../../geometry/transform.ts";
import type { Reading } from "../../inspection/fusion/read-trace.ts";
import { voxelAt } from "../../volume/grid.ts";
import { Picture } from "../panels/thumbnail.tsx";
import { CUBE_EDGES } from "./cube-edges.ts";
import { PICKED } from "./labels.ts";

const MARKED = [...[1, 3, 5].map((digit) => Number.parseInt(PICKED.slice(digit, digit + 2), 16)), 255];
const ZOOM = 2.5;

/** A view's picture around the cell, with the cell's outline and, in its colour, the pixels whose points fell in it. */
export function CellPicture({
  reading,
  view,
  cell,
}: {
  reading: Reading;
  view: number;
  cell: number;
}): ReactNode {
  const { trace, placing } = reading;
  const { camera, pixels } = trace.views[view].picture;
  const marked = useMemo(() => {
    const copy = pixels.slice();
    for (const [pixel, own] of placing.pixelCells[view].entries())
      if (own === cell + 1) copy.set(MARKED, pixel * 4);
    return copy;
  }, [pixels, placing, view, cell]);
  const min = voxelAt(trace.cells, cell);
  const corners = transformPoints(
    boxCorners({ min, max: vec3.add(min, [1, 1, 1]) }),
    mat4.multiply(mat4.inverse(camera.worldFromCamera), placing.sceneFromCells),
  );
  const inPicture = (corner: number): number[] => {
    const [x, y, z] = corners.subarray(corner * 3);
    return [(camera.fx * x) / z + camera.cx, (camera.fy * y) / z + camera.cy];
  };
  const edges = corners.every((value, i) => i % 3 < 2 || value > 0)
    ? CUBE_EDGES.map((edge) => edge.map(inPicture))
    : [];
  const centre = [camera.width, camera.height].map(
    (side, axis) => mean(edges.flat(), (point) => point[axis] / side) ?? -1,
  );
  const zoom = centre.every((share) => share >= 0 && share <= 1) ? ZOOM : 1;
  const [left, top] = centre.map((share) => `${100 * Math.min(Math.max(0.5 - zoom * share, 1 - zoom), 0)}%`);
  const style = { left, top, width: `${100 * zoom}%`, height: `${100 * zoom}%` };
  return (
    <span className="fusion-picture">
      <Picture image={{ ...camera, pixels: marked }} style={style} aria-hidden />
      <svg viewBox={`0 0 ${camera.width} ${camera.height}`} style={style} aria-hidden>
        <path d={edges.map((edge) => `M${edge.join("L")}`).join("")} />
      </svg>
    </span>
  );
}
