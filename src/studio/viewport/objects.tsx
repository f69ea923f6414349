import type { ThreeEvent } from "@react-three/fiber";
import { type ReactNode, useMemo } from "react";
import { attribute, color, mix, vertexColor } from "three/tsl";
import { BufferAttribute, BufferGeometry, MeshLambertNodeMaterial } from "three/webgpu";
import { boundsOf, boxCorners } from "../../geometry/box.ts";
import { linearColors } from "../../geometry/linear-colors.ts";
import { type Similarity, type Vec3, vec3 } from "../../geometry/transform.ts";
import { vertexNormals } from "../../geometry/vertex-normals.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { PALETTE } from "../palette.ts";
import type { ShownObject } from "../state/preview.ts";
import { type Colouring, frameSelection, select, useView } from "../state/view.ts";
import { Lines } from "./lines.tsx";
import { useDisposable } from "./use-disposable.ts";

/** A pointer that moved further than this many pixels was orbiting, not clicking. */
const CLICK_SLACK = 2;

const MATERIALS: Record<Colouring, MeshLambertNodeMaterial> = {
  colour: new MeshLambertNodeMaterial({ colorNode: vertexColor() }),
  origin: new MeshLambertNodeMaterial({
    colorNode: mix(color(PALETTE.generated), color(PALETTE.measured), attribute("measured", "float")),
  }),
};

export function Objects({ objects }: { objects: ShownObject[] }): ReactNode {
  return objects.map(
    ({ id, mesh, sceneFromObject }) =>
      mesh && sceneFromObject && <Placed key={id} id={id} mesh={mesh} pose={sceneFromObject} />,
  );
}

function Placed({ id, mesh, pose }: { id: number; mesh: ObjectMesh; pose: Similarity }): ReactNode {
  const geometry = useDisposable(() => objectGeometry(mesh), [mesh]);
  const { objects: visible, colouring, selected } = useView();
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
        geometry={geometry}
        material={MATERIALS[colouring]}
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

function objectGeometry(mesh: ObjectMesh): BufferGeometry {
  return new BufferGeometry()
    .setIndex(new BufferAttribute(mesh.indices, 1))
    .setAttribute("position", new BufferAttribute(mesh.positions, 3))
    .setAttribute("normal", new BufferAttribute(vertexNormals(mesh), 3))
    .setAttribute("color", new BufferAttribute(linearColors(mesh.colors), 3))
    .setAttribute("measured", new BufferAttribute(Float32Array.from(mesh.measured), 1));
}
