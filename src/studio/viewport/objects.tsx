import type { ThreeEvent } from "@react-three/fiber";
import { lazy, type ReactNode, Suspense, useMemo } from "react";
import { DoubleSide } from "three/webgpu";
import { boundsOf, boxCorners } from "../../geometry/box.ts";
import { type Similarity, type Vec3, vec3 } from "../../geometry/transform.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { usePainted } from "../compare/use-painted.ts";
import type { Model } from "../engine/model.ts";
import { PALETTE } from "../palette.ts";
import type { ShownObject } from "../state/preview.ts";
import { frameSelection, select, useView } from "../state/view.ts";
import { Lines } from "./lines.tsx";
import { useWithNormals } from "./prepare/prepared.ts";
import type { SplatSource } from "./prepare/splat-arrays.ts";
import { SURFACE, useSurface } from "./use-surface.ts";

const Splats = lazy(() => import("./splats.tsx"));

/** A pointer that moved further than this many pixels was orbiting, not clicking. */
export const CLICK_SLACK = 2;
/** The user's meshes may be open or inside out, and a splat's tile faces either way. */
const TWO_SIDED = { side: DoubleSide };

interface ObjectsProps {
  objects: ShownObject[];
  /** The user's own, if these are they. */
  models?: Model[];
  /** Whether a mode may move them, or draw them in its own way. */
  isMain: boolean;
}

export function Objects({ objects, models, isMain }: ObjectsProps): ReactNode {
  const replaced = useView(({ replaced }) => replaced);
  const posed = useView(({ posed }) => posed);
  const showsObjects = useView(({ objects }) => objects);
  return objects.map(({ id, mesh, sceneFromObject, gaussians, hidden }) => {
    const model = models?.find(({ ids }) => ids.includes(id));
    const visible = showsObjects && !hidden && !(isMain && replaced.includes(id));
    const pose = (isMain && posed[id]) || sceneFromObject;
    return mesh && pose && <WhenReady key={id} {...{ id, mesh, gaussians, model, visible, pose }} />;
  });
}

interface PlacedProps extends Pick<ShownObject, "id" | "gaussians"> {
  mesh: ObjectMesh;
  pose: Similarity;
  model?: Model;
  visible: boolean;
}

function WhenReady(props: PlacedProps): ReactNode {
  const mesh = useWithNormals(props.mesh);
  return mesh && <Placed {...props} mesh={mesh} />;
}

function Placed({ id, mesh, gaussians, pose, model, visible }: PlacedProps): ReactNode {
  const { geometry, materials } = useSurface(mesh, model && TWO_SIDED);
  const colouring = useView(({ colouring }) => colouring);
  const painted = usePainted(mesh);
  const isSelected = useView(({ selected }) => selected === id);
  const splats = useMemo((): SplatSource | undefined => {
    return model && "splats" in model.original
      ? { columns: model.original.splats, origin: model.origin }
      : gaussians;
  }, [model, gaussians]);
  const asSplats = splats && colouring === "colour";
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
        visible={!asSplats}
        geometry={painted?.geometry ?? geometry}
        material={painted?.material ?? materials[colouring === "origin" ? "origin" : "colour"]}
        userData={SURFACE}
        castShadow
        onClick={onClick}
        onDoubleClick={() => visible && frameSelection()}
      />
      <group visible={Boolean(asSplats)}>
        <Suspense>{splats && <Splats source={splats} solid={geometry} />}</Suspense>
      </group>
      {isSelected && <Brackets mesh={mesh} />}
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
