import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOf, boxSize } from "../geometry/box.ts";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { mat4, quat, similarityMatrix } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { chair, crate, error, film, GREY, layoutOptions, moved, pose } from "../testing/layout-scenes.ts";
import { curveOf, lastStepOf, layoutHistorySchema, poseAt } from "./history.ts";
import { defineLossTerm, weightsOf } from "./loss-terms.ts";
import { stretchMatrix } from "./placement.ts";
import { recordLayout } from "./record-layout.ts";
import { refineLayout } from "./refine-layout.ts";

const place = async (stack, things, settings, more) =>
  refineLayout({ ...(await layoutOptions(stack, things, settings)), ...more });
const refine = async (...args) => (await place(...args)).map(({ sceneFromObject }) => sceneFromObject);
const boxOf = ({ mesh }, { sceneFromObject, stretch }) =>
  boundsOf(
    transformMesh(
      mesh,
      mat4.multiply(similarityMatrix(sceneFromObject), stretch ? stretchMatrix(stretch) : mat4.identity()),
    ).positions,
  );

test("a chair facing backward and a crate off its mask come back, the same on every run", async () => {
  const stack = film([chair, crate]);
  const things = [
    moved(chair, pose([-0.45, 0.05, 0.1], 215, 0.8)),
    moved(crate, pose([1.2, 0.9, -0.12], -25, 1.2)),
  ];
  const steps = [];
  const poses = await refine(stack, things, {}, { onIteration: (step) => steps.push(step) });
  expect(error(chair, poses[0])).toBeLessThan(1);
  expect(error(crate, poses[1])).toBeLessThan(1);
  expect(steps.map(({ iteration }) => iteration)).toEqual(steps.map((_, i) => i));
  expect(steps.at(-1)).toMatchObject({ poses, fraction: 1 });
  expect(await refine(stack, things)).toEqual(poses);
});

test("a chair that is not placed at all is found, in any unit, facing any way, with Y or Z up", async () => {
  const stack = film([chair], 150);
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -20, max: 30 }),
      fc.integer({ min: 0, max: 359 }),
      fc.boolean(),
      async (size, degrees, isZUp) => {
        const fileFromChair = mat4.multiply(
          mat4.rotationX(isZUp ? Math.PI / 2 : 0),
          similarityMatrix(pose([0, 0, 0], degrees, 10 ** (size / 10))),
        );
        const mesh = transformMesh(chair.mesh, fileFromChair);
        const [found] = await refine(stack, [{ ...chair, mesh, sceneFromObject: pose([0, 0, 0]) }]);
        const back = { ...chair, mesh: transformMesh(mesh, similarityMatrix(found)) };
        const truth = transformMesh(chair.mesh, similarityMatrix(chair.sceneFromObject)).positions;
        expect(Math.max(...back.mesh.positions.map((value, i) => Math.abs(value - truth[i])))).toBeLessThan(
          0.003,
        );
      },
    ),
    { seed: 1, numRuns: 5, endOnFailure: true },
  );
});

test("a chair that came upside down is stood up", async () => {
  const upsideDown = { ...chair, mesh: transformMesh(chair.mesh, mat4.rotationX(Math.PI)) };
  const [found] = await refine(film([chair]), [upsideDown]);
  expect(error(chair, { ...found, rotation: quat.rotateX(found.rotation, Math.PI) })).toBeLessThan(1);
});

test("colour tells the front of a symmetric object from its back", async () => {
  const halves = [box([0.6, 0.7, 0.2], [0, 0, 0.1], [220, 40, 40]), box([0.6, 0.7, 0.2], [0, 0, -0.1], GREY)];
  const painted = { ...crate, mesh: mergeMeshes(halves) };
  const [found] = await refine(film([painted]), [moved(painted, pose([0.55, 0, 0], 170))]);
  expect(error(painted, found)).toBeLessThan(1);
});

test("under noise a well-placed object stays exactly, as does a guess whose hidden side is wrong", async () => {
  const stack = film([chair, crate], 70);
  await addSensorNoise(stack, { depthNoise: 0.0015, dropout: 0, maskError: 0, seed: 1 });
  const guess = { ...crate, isGuess: true, mesh: box([0.6, 0.7, 0.56], [0, 0, -0.08], [200, 30, 30]) };
  expect(await refine(stack, [chair, guess])).toEqual([chair.sceneFromObject, crate.sceneFromObject]);
});

test("a guess that fits badly is not moved for the sake of a hidden side that sinks into the floor", async () => {
  const sunk = { ...crate, isGuess: true, mesh: box([0.6, 0.95, 0.4], [0, -0.25, 0], GREY) };
  expect(await refine(film([crate]), [sunk])).toEqual([crate.sceneFromObject]);
});

test("a guess that faces the wrong way is turned", async () => {
  const [found] = await refine(film([chair]), [{ ...moved(chair, pose([-0.6, 0, 0], 200)), isGuess: true }]);
  expect(error(chair, found)).toBeLessThan(1);
});

test.each(["gauss-newton", "adam"])(
  "under %s, occlusion and missing depth neither shrink an object nor push it",
  async (layoutMethod) => {
    const screen = {
      id: 0,
      mesh: box([1.4, 0.9, 0.05], [-0.25, 0, 0.5], GREY),
      sceneFromObject: pose([0, 0, 0]),
    };
    const stack = film([crate, screen], 120);
    for (let frame = 0; frame < 6; frame++) {
      const image = await stack.read(frame);
      // A band with no depth has no mask either, as when the masks come from the depth.
      for (const channel of [image.depth, image.ids]) channel.fill(0, 200 * 75, 200 * 88);
      await stack.write(frame, image);
    }
    const [found] = await refine(stack, [moved(crate, pose([0.56, 0.03, 0.05], 12, 0.9))], {
      layoutMethod,
      layoutIterations: 30,
    });
    expect(error(crate, found)).toBeLessThan(layoutMethod === "adam" ? 6 : 2);
  },
);

test("shapes of the wrong height still rest on the floor and on each other", async () => {
  const parcel = {
    id: 5,
    mesh: box([0.3, 0.3, 0.25], [0, 0, 0], GREY),
    sceneFromObject: pose([0.5, 0.7, 0]),
  };
  const things = [
    { ...crate, mesh: box([0.6, 0.64, 0.45], [0, 0.1, 0], GREY) },
    { ...parcel, mesh: box([0.27, 0.36, 0.25], [0.05, 0, 0], GREY) },
  ];
  const [below, above] = (await place(film([crate, parcel]), things)).map((found, i) =>
    boxOf(things[i], found),
  );
  expect(Math.abs(below.min[1])).toBeLessThan(0.005);
  expect(Math.abs(above.min[1] - below.max[1])).toBeLessThan(0.005);
});

test("a table top without its legs stays where the frames show it", async () => {
  const top = box([0.8, 0.08, 0.6], [0, 0.6, 0], GREY);
  const legs = [-0.3, 0.3].map((x) => box([0.06, 0.6, 0.06], [x, 0, 0], GREY));
  const things = [{ ...crate, mesh: top }];
  const [found] = await refine(film([{ ...crate, mesh: mergeMeshes([top, ...legs]) }]), things);
  expect(error(things[0], found)).toBeLessThan(10);
});

test("a shape that is too wide does not pass into its neighbour", async () => {
  const twin = {
    ...crate,
    id: 2,
    sceneFromObject: pose([-0.1, 0, 0]),
    mesh: box([0.6, 0.9, 0.6], [0, 0, 0], GREY),
  };
  const things = [{ ...crate, mesh: box([0.7, 0.66, 0.32], [0.1, 0, 0], GREY) }, twin];
  const [right, left] = (await place(film([crate, twin]), things)).map((found, i) => boxOf(things[i], found));
  expect(left.max[0] - right.min[0]).toBeLessThan(0.01);
});

test("with stretch a mesh takes the right proportions, along its own axes, unless it is rigid", async () => {
  const squat = {
    ...crate,
    mesh: transformMesh(box([0.7, 0.6, 0.36], [0, 0, 0], GREY), mat4.rotationY(0.4)),
  };
  const stack = film([crate]);
  const [found] = await place(stack, [squat], { stretch: true });
  expect(boxSize(boxOf(squat, found))).toEqual([0.6, 0.7, 0.4].map((side) => expect.closeTo(side, 2)));
  expect((await place(stack, [{ ...squat, isRigid: true }], { stretch: true }))[0].stretch).toBeUndefined();
});

test("BP centres an object on its points without turning it, and ICP goes on from there", async () => {
  const [stack, start] = [film([crate]), moved(crate, pose([1, 0.3, 0], 12, 1.3))];
  const [bp] = await refine(stack, [start], { layoutMethod: "bp" });
  expect(bp.rotation).toEqual(start.sceneFromObject.rotation.map((value) => expect.closeTo(value)));
  expect(bp.translation[0]).toBeCloseTo(0.5, 1);
  expect(error(crate, (await refine(stack, [start], { layoutMethod: "icp" }))[0])).toBeLessThan(3);
});

test("an object with no mask or no surface keeps its pose, and the others are still refined", async () => {
  const flat = { ...chair, mesh: { ...chair.mesh, positions: chair.mesh.positions.map(() => 0) } };
  const things = [{ ...crate, id: 9 }, flat, moved(crate, pose([0.55, 0, 0]))];
  const stack = film([chair, crate]);
  const poses = await refine(stack, things);
  expect(poses.slice(0, 2)).toEqual([crate.sceneFromObject, chair.sceneFromObject]);
  expect(error(crate, poses[2])).toBeLessThan(1);
  expect(await refine(stack, [])).toEqual([]);
  expect(await refine(stack, [things[2]], { layoutIterations: 0 })).toEqual([things[2].sceneFromObject]);
});

test("bad input is refused by name, the iterations are a limit, and a run can be cancelled", async () => {
  const stack = film([crate]);
  await expect(refine(stack, [moved(crate, pose([0, Number.NaN, 0]))])).rejects.toThrow(/pose of object 700/);
  await expect(refine(stack, [crate, crate])).rejects.toThrow(/same id/);
  const steps = [];
  await refine(stack, [crate], { layoutIterations: 3 }, { onIteration: (step) => steps.push(step) });
  expect(steps).toHaveLength(4);
  const controller = new AbortController();
  const onIteration = () => controller.abort(new Error("Stopped."));
  await expect(refine(stack, [crate], {}, { signal: controller.signal, onIteration })).rejects.toThrow(
    "Stopped.",
  );
});

test.each(["gauss-newton", "adam", "bp", "icp"])(
  "%s tells its loss by term, from the given poses on",
  async (layoutMethod) => {
    const start = moved(crate, pose([0.58, 0.02, 0.05], 12, 1.1));
    const options = await layoutOptions(film([crate]), [start], { layoutMethod, layoutIterations: 24 });
    const steps = [];
    const { placements, history } = await recordLayout(options, (step) => steps.push(step));
    expect(layoutHistorySchema.parse(history).terms.toSorted()).toEqual(
      Object.keys(weightsOf(options.settings)).sort(),
    );
    expect(error(start, poseAt(history, crate.id, 0))).toBeLessThan(0.001);
    expect(
      error(moved(crate, placements[0].sceneFromObject), poseAt(history, crate.id, lastStepOf(history))),
    ).toBeLessThan(0.001);
    const depth = curveOf(history, "depth");
    expect(depth).toEqual(steps.map(({ terms }) => Math.fround(terms.depth)));
    expect(depth.at(-1)).toBeLessThan(depth[0]);
    if (layoutMethod === "gauss-newton") {
      expect(history.phases.map(({ name }) => name)).toEqual(["Wide", "Narrow", "Exact", "Polish"]);
      expect(Math.min(steps[0].terms.outline, steps[0].terms["empty-space"])).toBeGreaterThan(0.01);
    }
  },
);

test("a locked object blocks one whose depth says otherwise, and one that is only held does not", async () => {
  const stack = film([crate]);
  const start = moved(crate, pose([0.8, 0, 0.1], 10));
  // Its right side is at x = 0.24, which is 4 cm inside the crate's true place.
  const post = { id: 2, mesh: box([0.3, 0.3, 0.2], [0, 0.2, 0], GREY), sceneFromObject: pose([0.09, 0, 0]) };
  const [through] = await place(stack, [start], {}, { held: [post] });
  expect(boxOf(crate, through).min[0]).toBeCloseTo(0.2, 3);
  const [stopped] = await place(stack, [start], {}, { held: [{ ...post, locked: true }] });
  expect(boxOf(crate, stopped).min[0]).toBeGreaterThan(0.23);
  expect(boxOf(crate, stopped).min[0]).toBeLessThan(0.26);
});

test("under Adam a held object stays, and pushes one that passes into it", async () => {
  const twin = { ...crate, id: 2, sceneFromObject: pose([-0.11, 0, 0]) };
  const steps = [];
  const lossWeights = { mask: 0, color: 0, depth: 0, boundary: 0, composite: 0, regulariser: 0 };
  const more = { held: [twin], onIteration: (step) => steps.push(step) };
  const settings = { layoutMethod: "adam", layoutIterations: 12, lossWeights };
  await refine(film([crate, twin]), [moved(crate, pose([0.38, 0.1, 0], 0, 0.8))], settings, more);
  expect(steps[0].terms.penetration).toBeGreaterThan(0);
  expect(steps.at(-2).terms.penetration).toBeLessThan(steps[0].terms.penetration / 10);
  expect(steps.at(-2).poses).toHaveLength(1);
});

defineLossTerm({
  name: "beside",
  label: "A metre from the other",
  weight: 1,
  residuals: ({ centre }, { others }) => others.map((other) => centre[0] - other.centre[0] - 1),
});

test.each([
  ["gauss-newton", false],
  ["gauss-newton", true],
  ["adam", false],
])(
  "under %s an added term moves an object as its weight says (a guess: %s)",
  async (layoutMethod, isGuess) => {
    const stack = film([crate]);
    const held = [{ ...crate, id: 2, sceneFromObject: pose([-0.6, 0, 0]) }];
    const xAt = async (beside) => {
      const settings = { layoutMethod, layoutIterations: 30, lossWeights: { beside } };
      return (await refine(stack, [{ ...crate, isGuess }], settings, { held }))[0].translation[0];
    };
    expect(await xAt(0)).toBe(0.5);
    expect(Math.abs((await xAt(1e4)) - 0.4)).toBeLessThan(0.02);
  },
);

test("a term that is not loaded, or that gives no numbers, is named", async () => {
  const stack = film([crate]);
  defineLossTerm({ name: "broken", label: "Broken", weight: 1, residuals: () => [Number.NaN] });
  await expect(refine(stack, [crate], { lossWeights: { broken: 1 } })).rejects.toThrow(/"broken" must give/);
  await expect(refine(stack, [crate], { lossWeights: { absent: 1 } })).rejects.toThrow(
    /no loss term named "absent"/,
  );
});
