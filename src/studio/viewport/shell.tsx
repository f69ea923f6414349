import { type ReactNode, useMemo } from "react";
import { bool, cameraPosition, positionWorld, vec3 } from "three/tsl";
import type { Node } from "three/webgpu";
import type { Plane } from "../../geometry/plane.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import type { Room } from "../../structure/room.ts";
import { useView } from "../state/view.ts";
import { useWithNormals } from "./prepare/prepared.ts";
import { SURFACE, useSurface } from "./use-surface.ts";

/** What stands this near a wall, as a frame or a sill does, is cut away with it. */
const CUT_METRES = 0.25;
/** The floor's own triangles stay when a wall goes. */
const FLOOR_METRES = 0.03;
/** Dim, so that the objects stand out from a room in the same two colours. */
const ORIGIN_BRIGHTNESS = 0.16;

interface ShellProps {
  mesh: ObjectMesh;
  room: Room;
  shade: Node<"float">;
}

/** The room as a doll's house: its faces show only from the front, and a wall goes while the camera is behind it. */
export function Shell(props: ShellProps): ReactNode {
  const mesh = useWithNormals(props.mesh);
  return mesh && <Ready {...props} mesh={mesh} />;
}

function Ready({ mesh, room, shade }: ShellProps): ReactNode {
  const style = useMemo(
    () => ({ maskNode: outOfTheWay(room), aoNode: shade.oneMinus(), originBrightness: ORIGIN_BRIGHTNESS }),
    [room, shade],
  );
  const { geometry, materials } = useSurface(mesh, style);
  const visible = useView(({ room }) => room);
  const colouring = useView(({ colouring }) => colouring);
  return (
    <mesh
      visible={visible}
      geometry={geometry}
      material={materials[colouring === "origin" ? "origin" : "colour"]}
      userData={SURFACE}
      receiveShadow
    />
  );
}

function outOfTheWay({ floor, walls }: Room): Node<"bool"> {
  const distance = ({ normal: [x, y, z], offset }: Plane, point: Node<"vec3">): Node<"float"> =>
    point.dot(vec3(x, y, z)).add(offset);
  const clear = walls
    .map((wall) =>
      distance(wall, cameraPosition).greaterThan(0).or(distance(wall, positionWorld).greaterThan(CUT_METRES)),
    )
    .reduce<Node<"bool">>((all, one) => all.and(one), bool(true));
  return floor ? clear.or(distance(floor, positionWorld).lessThan(FLOOR_METRES)) : clear;
}
