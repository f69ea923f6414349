import { expect, onTestFinished, test } from "vitest";
import { boundsOf, boxCentre } from "../geometry/box.ts";
import { mat4 } from "../geometry/transform.ts";
import { block, FLOOR, orbit, photograph } from "../testing/box-room.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { packOf } from "../testing/pack.ts";
import { captureOfStack } from "../testing/stack-capture.ts";
import { generatedInBlue } from "../testing/subjects.ts";
import { settingsFor, withObjectSettings } from "./object-settings.ts";
import { reconstruct } from "./reconstruct.ts";
import { PRESETS } from "./settings.ts";
import { Workbench } from "./workbench.ts";

const crates = [-0.7, 0.7].map((x) => block([0.3, 0.3, 0.3], [x, 0, 0]));
const capture = await captureOfStack(photograph(scope, [FLOOR, ...crates], orbit(5, 300)));
const base = {
  ...PRESETS.best,
  steps: 1,
  likenesses: false,
  shell: false,
  layoutIterations: 2,
  triangles: 500,
};

async function openBench() {
  const pack = packOf(({ points }) => {
    const { field } = generatedInBlue(block([0.3, 0.3, 0.3], [0, 0, 0]));
    const worldFromObject = mat4.translation(boxCentre(boundsOf(points)).with(1, 0));
    const worldFromGrid = mat4.multiply(worldFromObject, field.grid.worldFromGrid);
    return { field: { ...field, grid: { ...field.grid, worldFromGrid } }, worldFromObject };
  });
  const bench = await Workbench.open({ gpu, capture, settings: base });
  onTestFinished(() => bench.dispose());
  const run = async (settings, options) => {
    pack.begun.length = 0;
    const events = new Set();
    const scene = await bench.reconstruct({
      pack,
      settings,
      onEvent: ({ type }) => events.add(type),
      ...options,
    });
    return { scene, begun: [...pack.begun], laidOut: events.has("layout") };
  };
  return { bench, pack, run };
}

test("a changed setting reruns only what depends on it, and gives what a fresh run gives", async () => {
  const { pack, run } = await openBench();
  const first = await run(base);
  const kept = ({ scene }) => scene.objects.map(({ mesh }, i) => mesh === first.scene.objects[i].mesh);
  expect(first).toMatchObject({ begun: [1, 2], laidOut: true });

  const settings = withObjectSettings(base, 2, { preset: "paper" });
  const one = await run(settings);
  expect([one.begun, kept(one)]).toEqual([[2], [true, false]]);
  expect(one.scene.objects.map(({ mesh }) => mesh.measured.includes(1))).toEqual([true, false]);
  const fresh = await reconstruct({ gpu, pack, capture, settings });
  expect(one.scene.objects.map(({ madeFrom }) => madeFrom)).toEqual(
    fresh.objects.map(({ madeFrom }) => madeFrom),
  );

  const lighter = await run({ ...base, triangles: 100 });
  expect([lighter.begun, lighter.laidOut, kept(lighter)]).toEqual([[], false, [false, false]]);
  expect(await run({ ...base, triangles: 100, layoutMethod: "icp" })).toMatchObject({
    begun: [],
    laidOut: true,
  });
  // Its shape under the paper's preset has had no use for two runs.
  expect((await run({ ...settings, triangles: 100 })).begun).toEqual([2]);
});

test("a cancelled run keeps its finished shapes, and other survey settings are refused", async () => {
  const { bench, run } = await openBench();
  const cancel = new AbortController();
  const onEvent = ({ type }) => type === "object" && cancel.abort(new Error("enough"));
  await expect(run(base, { signal: cancel.signal, onEvent })).rejects.toThrow("enough");
  expect((await run(base)).begun).toEqual([2]);
  expect(bench.serves({ ...base, seed: 7 })).toBe(true);
  await expect(run(PRESETS.paper)).rejects.toThrow(/another survey/);
});

test("an object's own settings change it alone, and leave no trace when they are cleared", () => {
  const settings = withObjectSettings({ ...PRESETS.best, fusion: "multidiffusion" }, 3, {
    preset: "paper",
    banned: [1],
  });
  expect(settingsFor(settings, 3)).toMatchObject({
    steps: 25,
    mergedAnchor: false,
    fusion: "multidiffusion",
  });
  expect(settingsFor(settings, 4)).toMatchObject({ steps: 10, mergedAnchor: true });
  expect(withObjectSettings(settings, 3, { preset: undefined, banned: [] }).objects).toEqual({});
});
