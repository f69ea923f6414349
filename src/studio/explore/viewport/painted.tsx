import type { ReactNode } from "react";
import { BufferGeometry, Color, DoubleSide, Float32BufferAttribute, FrontSide } from "three/webgpu";
import type { Vec3 } from "../../../geometry/transform.ts";
import { useDisposable } from "../../viewport/use-disposable.ts";

/** Triangles or line segments in one colour. */
export interface Shape {
  points: Vec3[];
  colour: string;
}

/** Many shapes in one draw. */
export function PaintedTriangles({
  shapes,
  opacity = 1,
  oneSided = false,
}: {
  shapes: Shape[];
  opacity?: number;
  oneSided?: boolean;
}): ReactNode {
  const geometry = useDisposable(() => geometryOf(shapes), [shapes]);
  return (
    <mesh geometry={geometry} visible={shapes.length > 0} frustumCulled={false}>
      <meshBasicMaterial
        vertexColors
        side={oneSided ? FrontSide : DoubleSide}
        transparent={opacity < 1}
        opacity={opacity}
        depthWrite={opacity === 1}
      />
    </mesh>
  );
}

/** Hairlines, which cost far less than `Lines`. */
export function PaintedLines({ shapes, opacity = 1 }: { shapes: Shape[]; opacity?: number }): ReactNode {
  const geometry = useDisposable(() => geometryOf(shapes), [shapes]);
  return (
    <lineSegments geometry={geometry} visible={shapes.length > 0} frustumCulled={false}>
      <lineBasicMaterial vertexColors transparent={opacity < 1} opacity={opacity} />
    </lineSegments>
  );
}

const OCTANTS = [0, 1, 2, 3, 4, 5, 6, 7];

/** An octahedron's triangles. */
export function bead([x, y, z]: Vec3, radius: number): Vec3[] {
  return OCTANTS.flatMap((octant) => {
    const [dx, dy, dz] = [1, 2, 4].map((bit) => (octant & bit ? radius : -radius));
    return [
      [x + dx, y, z],
      [x, y + dy, z],
      [x, y, z + dz],
    ];
  });
}

/** A line through the points, as segments. */
export function polyline(points: readonly Vec3[]): Vec3[] {
  return points.slice(1).flatMap((point, i) => [points[i], point]);
}

function geometryOf(shapes: readonly Shape[]): BufferGeometry {
  const [positions, colours]: number[][] = [[], []];
  for (const { points, colour } of shapes) {
    const { r, g, b } = new Color(colour);
    for (const [x, y, z] of points) {
      positions.push(x, y, z);
      colours.push(r, g, b);
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
}
