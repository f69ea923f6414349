import { range } from "d3-array";
import { expect, test } from "vitest";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { mat4 } from "../geometry/transform.ts";
import { box, placed } from "../procedural/parts.ts";
import { exported, sceneOf } from "../testing/exported.ts";
import { MujocoWorld, withBalls } from "../testing/mujoco.ts";
import { tinyScene } from "../testing/tiny-scene.ts";

const WOOD = [150, 110, 70];
const MAINS = ["scene-mjcf/scene.xml", "scene-urdf/scene.urdf"];
const block = (size, at) => box(size, at, WOOD);
const bodiesIn = (files, folder = "scene-mjcf") =>
  JSON.parse(new TextDecoder().decode(files[`${folder}/bodies.json`]));

/** A top on four legs, of which the first may be short. */
function legged([width, height, depth], short = 0) {
  const legs = range(4).map((i) => {
    const lift = i === 0 ? short : 0;
    return block(
      [0.04, height - 0.02 - lift, 0.04],
      [(i & 1 ? 1 : -1) * (width / 2 - 0.03), lift, (i & 2 ? 1 : -1) * (depth / 2 - 0.03)],
    );
  });
  return mergeMeshes([block([width, 0.03, depth], [0, height - 0.03, 0]), ...legs]);
}

/** It faces +z. */
function sheet(left, right, bottom, top, z) {
  return {
    positions: Float32Array.of(left, bottom, z, right, bottom, z, right, top, z, left, top, z),
    colors: new Uint8Array(12),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
}

/** With a doorway from x = 1 to 1.8. */
const wallAt = (z) =>
  mergeMeshes([sheet(-2, 1, 0, 2.5, z), sheet(1, 1.8, 2, 2.5, z), sheet(1.8, 3, 0, 2.5, z)]);
const chair = mergeMeshes([legged([0.45, 0.45, 0.45], 0.015), block([0.45, 0.5, 0.03], [0, 0.44, -0.21])]);
const shelves = mergeMeshes([
  ...[0, 0.5, 1].map((y) => block([0.8, 0.02, 0.3], [0, y, 0])),
  ...[-0.4, 0.4].map((x) => block([0.02, 1.02, 0.3], [x, 0, 0])),
  block([0.8, 1.02, 0.01], [0, 0, -0.15]),
]);
const THINGS = [
  ["stands on the floor", placed(chair, [-1, 0.02, 0], 0.6)],
  ["stands on the floor", placed(legged([1.2, 0.75, 0.8]), [0.5, -0.01, 0])],
  ["stands on object 2", block([0.2, 0.05, 0.15], [0.6, 0.73, 0.1])],
  ["stands on object 2", block([0.1, 0.2, 0.1], [0.2, 0.755, 0])],
  ["stands on the floor", placed(shelves, [-1, 0, -1.87])],
  ["stands on object 5", block([0.04, 0.25, 0.18], [-1.2, 0.52, -1.85])],
  ["stands on the floor", block([0.4, 0.4, 0.4], [-0.42, 0, -1.7])],
  ["hangs on a wall", block([0.8, 0.6, 0.1], [0.4, 0.1, -1.94])],
  ["has nothing under it", block([0.3, 0.2, 0.3], [0.5, 1.8, 0])],
  [
    "would topple",
    transformMesh(block([0.05, 1.5, 0.05], [0, 0, 0]), mat4.rotateX(mat4.translation([2.5, 0, -1.6]), -0.25)),
  ],
];
const room = await exported(
  // The second wall is known by its surface alone.
  sceneOf(
    THINGS.map(([, mesh]) => mesh),
    mergeMeshes([wallAt(-2), wallAt(2)]),
    [{ normal: [0, 0, 1], offset: 2 }],
  ),
  { formats: ["mjcf", "urdf"] },
);
const NAMES = THINGS.map((_, i) => `object-${i + 1}`);

test("what stands is free and what hangs or leans is fixed, at a plausible mass", () => {
  const bodies = bodiesIn(room);
  expect(bodies.map(({ reason, fixed }) => [reason, fixed])).toEqual(
    THINGS.map(([reason]) => [reason, !reason.startsWith("stands")]),
  );
  expect(bodies.slice(0, 2).map(({ mass }) => mass)).toEqual([
    expect.closeTo(6, -0.5),
    expect.closeTo(12, -1),
  ]);
});

test.each(MAINS)("in %s things stay put, though they float, sink, rock and overlap", (main) => {
  using world = new MujocoWorld(room, main);
  expect(world.model.njnt).toBe(7);
  expect(Math.max(...world.run(2, NAMES))).toBeLessThan(0.002);
  expect(world.model.body_mass[world.body("object-2")]).toBe(bodiesIn(room)[1].mass);
});

test("balls come to the seat, the shelf, and the floor under the table", () => {
  const drops = [
    [-1, 0, 1.2],
    [-0.8, 1.85, 0.8],
    [0.5, 0, 0.5],
  ];
  using world = new MujocoWorld({ ...room, "main.xml": withBalls(0.03, drops) }, "main.xml");
  world.run(1);
  expect(range(3).map((i) => world.position(`ball-${i}`)[2] - 0.03)).toEqual(
    [0.47, 0.52, 0].map((z) => expect.closeTo(z, 2)),
  );
});

test("a ball rolls through a doorway and not through a wall", () => {
  const starts = [1.5, -1.5].flatMap((y) => [
    [1.4, y, 0.3],
    [2.15, y, 0.3],
  ]);
  using world = new MujocoWorld({ ...room, "main.xml": withBalls(0.3, starts) }, "main.xml");
  for (const [i, [, y]] of starts.entries())
    world.data.qvel[world.model.body_dofadr[world.body(`ball-${i}`)] + 1] = Math.sign(y) * 2;
  world.run(1);
  expect(range(4).map((i) => Math.abs(world.position(`ball-${i}`)[1]) > 2)).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

const ROBOT = `<mujoco>
  <compiler angle="radian" eulerseq="zyx" meshdir="assets" texturedir="assets"/>
  <default>
    <geom type="capsule" contype="0" conaffinity="0" condim="1" friction="0.01" margin="0.05" euler="1 0 0"/>
    <mesh scale="0.001 0.001 0.001"/><joint damping="100" armature="1"/>
    <default class="visual"/><default class="collision"/>
  </default>
  <worldbody>
    <geom name="floor" type="plane" size="1 1 1"/>
    <body name="room" pos="0 -1 1" euler="1 0 0"><joint name="arm"/><geom size="0.1 0.1"/></body>
  </worldbody>
  <keyframe><key name="home" qpos="0.5"/></keyframe>
</mujoco>`;

test.each([
  ['<include file="robot.xml"/><include file="scene-mjcf/scene.xml"/>', ""],
  ['<include file="scene-mjcf/scene.xml"/><include file="robot.xml"/>', ""],
  [
    '<include file="robot.xml"/><asset><model name="m" file="scene-mjcf/scene.xml"/></asset><worldbody><attach model="m" prefix="a/"/></worldbody>',
    "a/",
  ],
])("a robot and the scene leave each other as they are: %s", async (content, prefix) => {
  const scene = tinyScene();
  scene.shell = undefined;
  const files = {
    ...(await exported(scene, { formats: ["mjcf"] })),
    "robot.xml": ROBOT,
    "main.xml": `<mujoco>${content}</mujoco>`,
  };
  using both = new MujocoWorld(files, "main.xml");
  using alone = new MujocoWorld(files, MAINS[0]);
  using robot = new MujocoWorld(files, "robot.xml");
  const facts = (world, name) => {
    const { xquat } = world.data;
    const { body_mass, body_geomadr, geom_friction, geom_condim } = world.model;
    const body = world.body(name);
    return [
      body_mass[body],
      xquat[body * 4],
      geom_friction[body_geomadr[body] * 3],
      geom_condim[body_geomadr[body]],
    ];
  };
  expect(facts(both, "room")).toEqual(facts(robot, "room"));
  for (const name of ["object-3-stool", "object-300"]) {
    expect(facts(both, prefix + name)).toEqual(facts(alone, name));
    expect(both.vertices(prefix + name).flat()).toEqual(
      alone
        .vertices(name)
        .flat()
        .map((value) => expect.closeTo(value, 5)),
    );
  }
  expect(Math.max(...both.run(1, [`${prefix}object-3-stool`, `${prefix}object-300`]))).toBeLessThan(0.002);
});

test("the user's mass, friction and fixing reach the simulation", async () => {
  const crate = (x, y, physics) => ({ mesh: block([0.4, 0.2, 0.2], [x, y, 0]), physics });
  const scene = sceneOf([
    crate(0, 0, { mass: 12, friction: 0.1 }),
    crate(1, 0),
    crate(2, 0, { fixed: true }),
    crate(3, 1, { fixed: false }),
  ]);
  using world = new MujocoWorld(await exported(scene, { formats: ["mjcf"] }), MAINS[0]);
  const { model } = world;
  const first = world.body("object-1");
  expect([model.body_mass[first], ...model.body_inertia.slice(first * 3, first * 3 + 3).sort()]).toEqual(
    [12, 0.08, 0.2, 0.2].map((value) => expect.closeTo(value, 4)),
  );
  // A slope of 0.3.
  model.opt.gravity[1] = 0.3 * 9.81;
  const [slippery, rough, fixed, freed] = world.run(0.5, NAMES.slice(0, 4));
  expect([slippery, rough, fixed, freed > 0.9]).toEqual([
    expect.closeTo(0.245, 1),
    expect.closeTo(0, 2),
    0,
    true,
  ]);
});

test.each(MAINS)(
  "%s loads flat sheets, a lone triangle, a flipped face and a mesh that is inside out",
  async (main) => {
    const flipped = block([0.3, 0.3, 0.3], [0, 0, 0]);
    flipped.indices.subarray(0, 6).reverse();
    const triangle = { ...sheet(3, 4, 1, 2, 0), indices: Uint32Array.of(0, 1, 2) };
    const insideOut = { ...chair, indices: chair.indices.toReversed() };
    const lone = {
      ...triangle,
      positions: triangle.positions.slice(0, 9),
      colors: triangle.colors.slice(0, 9),
    };
    const scene = sceneOf(
      [flipped, sheet(1, 2, 1, 2, 0), lone, placed(insideOut, [-2, 0, 0])],
      sheet(-3, 3, 0, 2, -1),
    );
    const files = await exported(scene, { formats: ["mjcf", "urdf"] });
    using world = new MujocoWorld(files, main);
    expect(Math.max(...world.run(0.5, NAMES.slice(0, 4)))).toBeLessThan(0.002);
    expect(bodiesIn(files).map(({ parts }) => Math.min(parts, 5))).toEqual([1, 1, 1, 5]);
  },
);

test("an object alone is fixed or free as it is in its scene, and has only the floor", async () => {
  const scene = sceneOf([1, 2, 8].map((i) => THINGS[i][1]));
  const files = await exported(scene, { formats: ["mjcf"], objects: [2, 3] });
  expect([2, 3].map((id) => bodiesIn(files, `object-${id}-mjcf`).map(({ fixed }) => fixed))).toEqual([
    [false],
    [true],
  ]);
  const both =
    '<mujoco><include file="object-2-mjcf/scene.xml"/><include file="object-3-mjcf/scene.xml"/></mujoco>';
  using world = new MujocoWorld({ ...files, "main.xml": both }, "main.xml");
  world.run(1);
  expect([2, 3].map((id) => world.position(`object-${id}`)[2])).toEqual([
    expect.closeTo(0, 1),
    expect.closeTo(1.8, 4),
  ]);
});

test("a lamp that hangs just over a table is not stood on it", async () => {
  const things = [block([1, 0.7, 1], [0, 0, 0]), block([0.3, 1.7, 0.3], [0, 0.8, 0])];
  const scene = sceneOf(things, undefined, [{ normal: [0, -1, 0], offset: 2.5 }]);
  expect(bodiesIn(await exported(scene, { formats: ["mjcf"] }))[1].reason).toBe("hangs from the ceiling");
});
