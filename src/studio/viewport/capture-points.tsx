import { useFrame } from "@react-three/fiber";
import { type ReactNode, useMemo, useRef } from "react";
import type { Box3, Material, Mesh } from "three/webgpu";
import { distanceToPlane } from "../../geometry/plane.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { ShownObject } from "../state/preview.ts";
import { useView } from "../state/view.ts";
import { groupPoints, type PointGroup } from "./group-points.ts";
import { pointGeometry, pointMaterial } from "./point-material.ts";
import { pointRadii } from "./point-radii.ts";
import { useDisposable } from "./use-disposable.ts";

const SHELL = { maxRadiusPixels: 7, strength: 0.45 };
export const MATERIALS: Record<PointGroup["kind"] | "selected", Material> = {
  object: pointMaterial({ maxRadiusPixels: 1.2 }),
  selected: pointMaterial({ maxRadiusPixels: 1.2, tint: 0.6 }),
  // The floor is drawn first and hides nothing, or its noise would swallow feet and shadows.
  floor: Object.assign(pointMaterial(SHELL), { depthWrite: false }),
  wall: pointMaterial(SHELL),
  // Small, since these include the stray depth around the objects.
  other: pointMaterial({ maxRadiusPixels: 1.2, strength: 0.6 }),
};

/** The measured points. They give way to their mesh, and a wall's vanish while it is in the way. */
export function CapturePoints({
  survey,
  objects,
  showsShell,
  bounds,
}: {
  survey: Survey;
  objects: ShownObject[];
  showsShell: boolean;
  bounds: Box3;
}): ReactNode {
  const groups = useMemo(() => groupPoints(survey), [survey]);
  const radii = useMemo(() => pointRadii(survey.points.positions, bounds), [survey, bounds]);
  const view = useView();
  const meshed = new Set(view.objects ? objects.filter(({ mesh }) => mesh).map(({ id }) => id) : []);
  if (showsShell) meshed.add(0);
  return groups.map((group) => (
    <group key={group.key} visible={view.points && !meshed.has(group.id)}>
      <Points
        points={survey.points}
        radii={radii}
        group={group}
        material={MATERIALS[group.id === view.selected ? "selected" : group.kind]}
      />
    </group>
  ));
}

interface PointsProps {
  points: Survey["points"];
  radii: Float32Array;
  group: PointGroup;
  material: Material;
}

export function Points({ points, radii, group, material }: PointsProps): ReactNode {
  const geometry = useDisposable(() => pointGeometry(points, radii, group.indices), [points, radii, group]);
  const mesh = useRef<Mesh>(null);
  useFrame(({ camera }) => {
    if (mesh.current)
      mesh.current.visible = !group.plane || distanceToPlane(group.plane, camera.position.toArray()) > 0;
  });
  return (
    <mesh
      ref={mesh}
      geometry={geometry}
      material={material}
      frustumCulled={false}
      renderOrder={group.kind === "floor" ? -1 : 0}
    />
  );
}
