import { x } from "xastscript";
import { boundsOf, boxCentre, boxSize, padded } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { decimal, type StreamedFile, textFile } from "../io/chunks.ts";
import { bareObj, meanColor, objFiles } from "../io/write-obj.ts";
import { hullOf, thinnestWay } from "../physics/hull.ts";
import { pointsOf } from "../physics/points.ts";
import { bodiesFile, type Link, type Part, type Simulation } from "./simulation.ts";
import { comment, type Element, numbers, significant, xmlFile, xmlText } from "./xml.ts";

/** URDF has no plane, so the floor is a slab that reaches this far past everything. */
const [FLOOR_MARGIN, FLOOR_THICKNESS] = [5, 0.2];
const INERTIA = ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"];

/**
 * `scene.urdf`, with everything joined to a link `world`; and the room and each object as a URDF of its own, for
 * simulators that have no floating joints.
 */
export function* urdfFiles(simulation: Simulation): Generator<StreamedFile> {
  const { name, links, room } = simulation;
  const roomName = `roomwright-${room.key}`;
  const roomLink = [
    x("link", { name: roomName }, [
      // It never moves, but some readers drop a link with no mass.
      inertial({ mass: 1, centre: [0, 0, 0], inertia: [1, 1, 1, 0, 0, 0] }),
      ...shapes(room),
      floorOf(simulation),
    ]),
    gazebo(roomName, room.friction),
  ];
  // MuJoCo refuses a flat mesh in a URDF, even one that is only seen.
  const discardvisual = String([...links, room].some(({ mesh }) => mesh && isFlat(mesh)));
  const robot = (stem: string, name: string, children: Element["children"]): StreamedFile =>
    xmlFile(
      `${stem}.urdf`,
      x("robot", { name: xmlText(name) }, [
        comment("Made by Roomwright. Metres and kilograms, +Z up."),
        x("mujoco", [x("compiler", { strippath: "false", fusestatic: "false", discardvisual })]),
        ...children,
      ]),
    );
  yield robot("scene", name, [
    comment("A joint's type, floating or fixed, says whether its object is free."),
    x("link", { name: "world" }),
    ...roomLink,
    joint(roomName, roomName, "fixed"),
    ...links.flatMap((link) => [
      comment(`${link.fixed ? "Fixed" : "Free"}: ${link.reason}.`),
      joint(link.key, xmlText(link.label), link.fixed ? "fixed" : "floating", link),
      ...linkOf(link),
    ]),
  ]);
  yield robot(room.key, roomName, roomLink);
  for (const link of links) yield robot(link.key, link.label, linkOf(link));
  yield bodiesFile(simulation);
  for (const { key, label, mesh, parts } of [...links, { ...room, label: room.key }]) {
    if (mesh) yield* objFiles(`meshes/${key}`, [{ key, label, mesh }]);
    for (const [i, { points, faces }] of parts.entries())
      yield textFile(partPath(key, i), bareObj(points, faces));
  }
}

/** MuJoCo names a mesh by its file's name alone. */
function partPath(key: string, index: number): string {
  return `parts/${key}-part-${index}.obj`;
}

function isFlat({ positions }: Mesh): boolean {
  return thinnestWay(hullOf(pointsOf(positions))).width < 1e-4;
}

function joint(key: string, child: string, type: string, pose?: Link): Element {
  return x("joint", { name: `${key}-joint`, type }, [
    x("parent", { link: "world" }),
    x("child", { link: child }),
    pose && x("origin", { xyz: numbers(pose.position), rpy: `0 0 ${decimal(pose.yaw)}` }),
  ]);
}

function linkOf(link: Link): Element[] {
  const name = xmlText(link.label);
  return [x("link", { name }, [inertial(link), ...shapes(link)]), gazebo(name, link.friction)];
}

function inertial({ mass, centre, inertia }: Pick<Link, "mass" | "centre" | "inertia">): Element {
  return x("inertial", [
    x("origin", { xyz: numbers(centre), rpy: "0 0 0" }),
    x("mass", { value: mass }),
    x("inertia", Object.fromEntries(INERTIA.map((name, i) => [name, significant(inertia[i])]))),
  ]);
}

function shapes({
  key,
  mesh,
  parts,
  friction,
}: {
  key: string;
  mesh?: Mesh;
  parts: Part[];
  friction: number;
}): Element[] {
  const geometry = (filename: string): Element => x("geometry", [x("mesh", { filename })]);
  const visual = (mesh: Mesh): Element =>
    x("visual", { name: `roomwright-${key}-visual` }, [
      geometry(`meshes/${key}.obj`),
      x("material", { name: `roomwright-${key}` }, [
        x("color", { rgba: numbers([...(mesh.texture ? [1, 1, 1] : meanColor(mesh)), 1]) }),
        mesh.texture && x("texture", { filename: `meshes/${key}.png` }),
      ]),
    ]);
  return [
    // URDF has no friction of its own. This is Bullet's.
    x("contact", [x("lateral_friction", { value: friction })]),
    ...(mesh ? [visual(mesh)] : []),
    ...parts.map((_, i) =>
      x("collision", { name: `roomwright-${key}-part-${i}` }, [geometry(partPath(key, i))]),
    ),
  ];
}

function gazebo(reference: string, friction: number): Element {
  return x("gazebo", { reference }, [x("mu1", String(friction)), x("mu2", String(friction))]);
}

function floorOf({ links, room }: Simulation): Element {
  const points = [
    [0, 0, 0],
    ...links.map(({ position }) => position),
    ...room.parts.flatMap(({ points }) => points),
  ];
  const box = padded(boundsOf(points.flat()), FLOOR_MARGIN);
  return x("collision", { name: `roomwright-${room.key}-floor` }, [
    x("origin", { xyz: numbers(boxCentre(box).with(2, -FLOOR_THICKNESS / 2)), rpy: "0 0 0" }),
    x("geometry", [x("box", { size: numbers(boxSize(box).with(2, FLOOR_THICKNESS)) })]),
  ]);
}
