import { x } from "xastscript";
import type { Mesh } from "../geometry/mesh.ts";
import type { StreamedFile } from "../io/chunks.ts";
import { meanColor, objFiles } from "../io/write-obj.ts";
import { bodiesFile, type Link, type Part, type Simulation } from "./simulation.ts";
import { comment, type Element, numbers, significant, xmlFile, xmlText } from "./xml.ts";

/**
 * A model that includes this one shares its defaults with it, so each of these is MuJoCo's own, spelled out.
 * Contacts alone are stiffer: things sink less.
 */
const GEOM = {
  type: "mesh",
  pos: "0 0 0",
  quat: "1 0 0 0",
  contype: 1,
  conaffinity: 1,
  condim: 3,
  priority: 0,
  margin: 0,
  gap: 0,
  solref: "0.01 1",
  solimp: "0.95 0.99 0.001",
  rgba: "0.5 0.5 0.5 1",
};
/** As in MuJoCo Menagerie. The viewer shows the first and hides the second. */
const [SEEN, COLLIDING] = [2, 3];

/**
 * `scene.xml` and its meshes. It has no compiler, option or top-level default, no angle, and no common name,
 * so that it can be included beside a robot.
 */
export function* mjcfFiles(simulation: Simulation): Generator<StreamedFile> {
  const { name, links, room } = simulation;
  const prefix = `roomwright/${room.key}`;
  const things = [...links, { ...room, label: room.key }];
  const classOf = (key: string): string => `roomwright/${key}`;
  const defaults = things.map(({ key, friction }, i) =>
    x("default", { class: classOf(key) }, [
      x("geom", {
        friction: `${friction} 0.005 0.0001`,
        // For a model that has the compiler take all inertia from geoms.
        density: links[i] && significant(links[i].mass / links[i].volume),
      }),
    ]),
  );
  const shapes = ({ key, mesh, parts }: { key: string; mesh?: Mesh; parts: Part[] }): Element[] => [
    ...(isShown(mesh) ? [seenGeom(classOf(key), mesh)] : []),
    ...parts.map((_, i) =>
      x("geom", { name: `${classOf(key)}/part-${i}`, mesh: `${classOf(key)}/part-${i}` }),
    ),
  ];
  const floor = x("geom", {
    name: `${prefix}/floor`,
    type: "plane",
    size: "0 0 1",
    // It would hide the room's own.
    group: room.mesh ? COLLIDING : SEEN,
  });
  const body = (link: Link): Element =>
    x(
      "body",
      {
        name: xmlText(link.label),
        childclass: classOf(link.key),
        pos: numbers(link.position),
        quat: quatOf(link),
      },
      [
        comment(`${link.fixed ? "Fixed" : "Free"}: ${link.reason}.`),
        link.fixed ? undefined : x("freejoint", { name: classOf(link.key), align: "false" }),
        x("inertial", {
          pos: numbers(link.centre),
          mass: link.mass,
          fullinertia: link.inertia.map(significant).join(" "),
        }),
        ...shapes(link),
      ],
    );
  const model = x("mujoco", { model: xmlText(name) }, [
    comment("Made by Roomwright. Metres and kilograms, +Z up, and the floor at z = 0."),
    comment("A body is free if it has a freejoint. Its mass is in its inertial: scale the inertia with it."),
    comment(
      "Its friction is in its default class. Of two that touch the greater counts, the room's included.",
    ),
    x("default", [
      x("default", { class: `${prefix}/all` }, [
        x("geom", { ...GEOM, group: COLLIDING }),
        x("mesh", { scale: "1 1 1" }),
        x("material", { rgba: "1 1 1 1", emission: 0, specular: 0, reflectance: 0, texrepeat: "1 1" }),
        ...defaults,
      ]),
    ]),
    x("worldbody", [
      x("body", { name: prefix, childclass: classOf(room.key) }, [floor, ...shapes(room)]),
      ...links.map(body),
    ]),
    x(
      "asset",
      things.flatMap(({ key, mesh, parts }) => assetsOf(classOf(key), `meshes/${key}`, mesh, parts)),
    ),
  ]);
  yield xmlFile("scene.xml", model);
  yield bodiesFile(simulation);
  for (const { key, label, mesh } of things)
    if (mesh) yield* objFiles(`meshes/${key}`, [{ key, label, mesh }]);
}

/** MuJoCo refuses a mesh of under four vertices. */
function isShown(mesh?: Mesh): mesh is Mesh {
  return mesh !== undefined && mesh.positions.length >= 12;
}

function quatOf({ yaw }: Link): string {
  return [Math.cos(yaw / 2), 0, 0, Math.sin(yaw / 2)].map(significant).join(" ");
}

function seenGeom(name: string, mesh: Mesh): Element {
  const paint = mesh.texture
    ? { material: name, rgba: "1 1 1 1" }
    : { rgba: numbers([...meanColor(mesh), 1]) };
  return x("geom", {
    name: `${name}/visual`,
    mesh: name,
    ...paint,
    contype: 0,
    conaffinity: 0,
    mass: 0,
    group: SEEN,
  });
}

function assetsOf(name: string, stem: string, mesh: Mesh | undefined, parts: Part[]): Element[] {
  const own = { class: name };
  return [
    // As a shell, it may be open or flat.
    ...(isShown(mesh) ? [x("mesh", { name, ...own, file: `${stem}.obj`, inertia: "shell" })] : []),
    ...(mesh?.texture
      ? [
          x("texture", { name, type: "2d", file: `${stem}.png` }),
          x("material", { name, ...own, texture: name }),
        ]
      : []),
    ...parts.map(({ points }, i) =>
      x("mesh", { name: `${name}/part-${i}`, ...own, inertia: "convex", vertex: numbers(points.flat()) }),
    ),
  ];
}
