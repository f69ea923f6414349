import type { ReactNode } from "react";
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
}: {
  points: Vec3[];
  colour: string;
  width: number;
}): ReactNode {
  const lines = useDisposable(() => {
    const geometry = new LineSegmentsGeometry().setPositions(points.flat());
    const material = new Line2NodeMaterial({ color: colour, linewidth: width });
    const dispose = (): void => {
      geometry.dispose();
      material.dispose();
    };
    return { object: new LineSegments2(geometry, material), dispose };
  }, [points, colour, width]);
  return points.length > 0 && <primitive object={lines.object} />;
}
