import { type ReactNode, useMemo } from "react";
import { boxCorners } from "../../geometry/box.ts";
import { mat4, transformPoints, vec3 } from "../../geometry/transform.ts";
import type { Reading } from "../../inspection/fusion/read-trace.ts";
import { voxelAt } from "../../volume/grid.ts";
import { Picture } from "../panels/thumbnail.tsx";
import { CUBE_EDGES } from "./cube-edges.ts";

const MARKED = [255, 230, 0, 255];

/** A view's picture, with the cell's outline and, in yellow, the pixels whose points fell in it. */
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
  const inPicture = (corner: number): string => {
    const [x, y, z] = corners.subarray(corner * 3);
    return `${(camera.fx * x) / z + camera.cx} ${(camera.fy * y) / z + camera.cy}`;
  };
  const isInFront = corners.every((value, i) => i % 3 < 2 || value > 0);
  const outline = isInFront ? CUBE_EDGES.map((edge) => `M${edge.map(inPicture).join("L")}`).join("") : "";
  return (
    <span className="fusion-picture">
      <Picture image={{ ...camera, pixels: marked }} aria-hidden />
      <svg viewBox={`0 0 ${camera.width} ${camera.height}`} aria-hidden>
        <path d={outline} />
      </svg>
    </span>
  );
}
