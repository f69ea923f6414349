import { type ReactNode, useMemo } from "react";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { LineSegments2 } from "three/addons/lines/webgpu/LineSegments2.js";
import { Line2NodeMaterial } from "three/webgpu";
import type { Vec3 } from "../../geometry/transform.ts";
import { useDisposable } from "./use-disposable.ts";

/** Line segments, two points each, `width` pixels wide. */
export function Lines({
  points,
  colour,
  width,
  onTop = false,
}: {
  points: Vec3[];
  colour: string;
  width: number;
  /** Whether they show through what is before them. */
  onTop?: boolean;
}): ReactNode {
  // The material outlives the points, since a new one would compile its shader again.
  const material = useDisposable(
    () => new Line2NodeMaterial({ color: colour, linewidth: width, depthTest: !onTop }),
    [colour, width, onTop],
  );
  const geometry = useDisposable(() => new LineSegmentsGeometry().setPositions(points.flat()), [points]);
  const object = useMemo(() => new LineSegments2(undefined, material), [material]);
  return points.length > 0 && <primitive object={object} geometry={geometry} renderOrder={Number(onTop)} />;
}
