import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import type { Box3, Material, Mesh } from "three/webgpu";
import { distanceToPlane } from "../../geometry/plane.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { ShownObject } from "../state/preview.ts";
import { useView } from "../state/view.ts";
import { type PointStyle, pointGeometry, pointMaterial } from "./point-material.ts";
import type { PointTriangles } from "./prepare/point-triangles.ts";
import { usePrepared } from "./prepare/prepared.ts";
import { useDisposable } from "./use-disposable.ts";

const SHELL = { maxRadiusPixels: 7, strength: 0.45 };
export const POINT_STYLES = {
  object: { maxRadiusPixels: 1.2 },
  selected: { maxRadiusPixels: 1.2, tint: 0.6 },
  // The floor is drawn first and hides nothing, or its noise would swallow feet and shadows.
  floor: { ...SHELL, depthWrite: false },
  wall: SHELL,
  // Small, since these include the stray depth around the objects.
  other: { maxRadiusPixels: 1.2, strength: 0.6 },
} satisfies Record<PointTriangles["kind"] | "selected", PointStyle>;

interface CapturePointsProps {
  survey: Survey;
  objects: ShownObject[];
  showsShell: boolean;
  bounds: Box3;
}

/** The measured points. They give way to their mesh, and a wall's vanish while it is in the way. */
export function CapturePoints({ survey, objects, showsShell, bounds }: CapturePointsProps): ReactNode {
  const groups = usePointGroups(survey.points, survey.room, bounds);
  const materials = usePointMaterials(POINT_STYLES);
  const selected = useView(({ selected }) => selected);
  const showsObjects = useView(({ objects }) => objects);
  const showsPoints = useView(({ points }) => points);
  const meshed = new Set(showsObjects ? objects.filter(({ mesh }) => mesh).map(({ id }) => id) : []);
  if (showsShell) meshed.add(0);
  return groups.map((group) => (
    <group key={group.key} visible={showsPoints && !meshed.has(group.id)}>
      <Points group={group} material={materials[group.id === selected ? "selected" : group.kind]} />
    </group>
  ));
}

export function usePointGroups(
  points: Survey["points"],
  room: Survey["room"],
  bounds: Box3,
): PointTriangles[] {
  const box = { min: bounds.min.toArray(), max: bounds.max.toArray() };
  return usePrepared((worker) => worker.points(points, room, box), [points, room, bounds]) ?? [];
}

/** `styles` must not change. */
export function usePointMaterials<Name extends string>(
  styles: Record<Name, PointStyle>,
): Record<Name, Material> {
  return useDisposable(() => {
    const made = Object.entries<PointStyle>(styles).map(
      ([name, style]) => [name, pointMaterial(style)] as const,
    );
    const dispose = (): void => {
      for (const [, material] of made) material.dispose();
    };
    return { ...(Object.fromEntries<Material>(made) as Record<Name, Material>), dispose };
  }, [styles]);
}

export function Points({ group, material }: { group: PointTriangles; material: Material }): ReactNode {
  const geometry = useDisposable(() => pointGeometry(group), [group]);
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
