import type { ThreeEvent } from "@react-three/fiber";
import { type ReactNode, useMemo } from "react";
import { DoubleSide } from "three/webgpu";
import { boundsOf, boxCorners } from "../../geometry/box.ts";
import { type Similarity, type Vec3, vec3 } from "../../geometry/transform.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { usePainted } from "../compare/use-painted.ts";
import { PALETTE } from "../palette.ts";
import type { ShownObject } from "../state/preview.ts";
import { selectModels, useStudio } from "../state/store.ts";
import { frameSelection, select, useView } from "../state/view.ts";
import { Lines } from "./lines.tsx";
import { SURFACE, useSurface } from "./use-surface.ts";

/** A pointer that moved further than this many pixels was orbiting, not clicking. */
export const CLICK_SLACK = 2;
/** The user's meshes may be open or inside out, and a splat's tile faces either way. */
const TWO_SIDED = { side: DoubleSide };

export function Objects({ objects }: { objects: ShownObject[] }): ReactNode {
  return objects.map(
    ({ id, mesh, sceneFromObject }) =>
      mesh && sceneFromObject && <Placed key={id} id={id} mesh={mesh} pose={sceneFromObject} />,
  );
}

function Placed({ id, mesh, pose }: { id: number; mesh: ObjectMesh; pose: Similarity }): ReactNode {
  const isOwn = useStudio((studio) => Boolean(selectModels(studio)));
  const { geometry, materials } = useSurface(mesh, isOwn ? TWO_SIDED : undefined);
  const { objects, replaced, colouring, selected } = useView();
  const painted = usePainted(mesh);
  const visible = objects && !replaced.includes(id);
  const onClick = (event: ThreeEvent<MouseEvent>): void => {
    if (!visible || event.delta > CLICK_SLACK) return;
    event.stopPropagation();
    select(id);
  };
  return (
    <group
      visible={visible}
      position={pose.translation as [number, number, number]}
      quaternion={pose.rotation as [number, number, number, number]}
      scale={pose.scale}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a three.js mesh; the object list is its keyboard path */}
      <mesh
        geometry={painted?.geometry ?? geometry}
        material={painted?.material ?? materials[colouring === "origin" ? "origin" : "colour"]}
        userData={SURFACE}
        castShadow
        onClick={onClick}
        onDoubleClick={frameSelection}
      />
      {selected === id && <Brackets mesh={mesh} />}
    </group>
  );
}

/** Marks the corners of the object's box, which leaves its colours as they are. */
function Brackets({ mesh }: { mesh: ObjectMesh }): ReactNode {
  const points = useMemo(() => {
    const packed = boxCorners(boundsOf(mesh.positions));
    const corners = Array.from({ length: 8 }, (_, i): Vec3 => [...packed.subarray(i * 3, i * 3 + 3)]);
    return corners.flatMap((corner, i) =>
      [1, 2, 4].flatMap((axis) => [corner, vec3.lerp(corner, corners[i ^ axis], 0.2)]),
    );
  }, [mesh]);
  return <Lines points={points} colour={PALETTE.selection} width={1.8} />;
}
