import { useFrame } from "@react-three/fiber";
import { type ReactNode, useMemo, useRef } from "react";
import { type Box3, type Material, type Mesh, Vector3 } from "three/webgpu";
import { distanceToPlane } from "../../geometry/plane.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { ShownObject } from "../state/preview.ts";
import { useView } from "../state/view.ts";
import { groupPoints, type PointGroup } from "./group-points.ts";
import { pointGeometry, pointMaterial } from "./point-material.ts";
import { pointRadii } from "./point-radii.ts";
import { useDisposable } from "./use-disposable.ts";

/** The density of the points is measured in cells of this share of the scene's diagonal. */
const CELL = 1 / 70;

const MATERIALS = {
  background: pointMaterial({ strength: 0.5 }),
  object: pointMaterial({}),
  selected: pointMaterial({ tint: 0.6 }),
};

/** The measured points. An object's give way to its mesh, and a wall's vanish while it is in the way. */
export function CapturePoints({
  survey,
  objects,
  bounds,
}: {
  survey: Survey;
  objects: ShownObject[];
  bounds: Box3;
}): ReactNode {
  const groups = useMemo(() => groupPoints(survey), [survey]);
  const radii = useMemo(
    () => pointRadii(survey.points.positions, bounds.getSize(new Vector3()).length() * CELL),
    [survey, bounds],
  );
  const view = useView();
  const meshed = new Set(view.objects ? objects.filter(({ mesh }) => mesh).map(({ id }) => id) : []);
  return groups.map((group) => (
    <group key={group.key} visible={view.points && !meshed.has(group.id)}>
      <Points
        points={survey.points}
        radii={radii}
        group={group}
        material={MATERIALS[group.id === view.selected ? "selected" : group.id ? "object" : "background"]}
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

function Points({ points, radii, group, material }: PointsProps): ReactNode {
  const geometry = useDisposable(() => pointGeometry(points, radii, group.indices), [points, radii, group]);
  const mesh = useRef<Mesh>(null);
  useFrame(({ camera }) => {
    if (mesh.current)
      mesh.current.visible = !group.wall || distanceToPlane(group.wall, camera.position.toArray()) > 0;
  });
  return <mesh ref={mesh} geometry={geometry} material={material} frustumCulled={false} />;
}
