import { expect, test } from "vitest";
import { nodeRuntime } from "../cli/node-runtime.ts";
import { ablate } from "../experiments/ablate.ts";
import { evaluate } from "../experiments/evaluate.ts";
import { placedObjects } from "../experiments/placed-objects.ts";
import { Scorer } from "../experiments/scorer.ts";
import { loadPack } from "../flow/packs/load-pack.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4 } from "../geometry/transform.ts";
import { renderMeshes } from "../raster/render-meshes.ts";
import { block, FLOOR, orbit, photograph, table } from "../testing/box-room.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { readPackFile } from "../testing/pack.ts";
import { captureOfStack } from "../testing/stack-capture.ts";
import { reconstruct } from "./reconstruct.ts";
import { PRESETS } from "./settings.ts";

const pack = await loadPack(readPackFile, await nodeRuntime(gpu));
const Z_UP = mat4.rotationX(Math.PI / 2);
const meshes = [block([0.5, 0.6, 0.45], [-0.75, 0, 0]), table(0.45, 0)];
const truth = new Map(meshes.map((mesh, i) => [i + 1, [transformMesh(mesh, Z_UP)]]));
const quick = { steps: 6, firstFusedStep: 0, fusedSteps: 3, layoutIterations: 3 };

/** A crate and a table in a world with +Z up. */
const captureOf = (things, hasMasks) =>
  captureOfStack(photograph(scope, [FLOOR, ...things], orbit(10, 300), Z_UP), hasMasks);

test("the default preset gives closed objects where they stood, a floor with no hole, and the same again", async () => {
  const capture = await captureOf(meshes);
  const events = [];
  const options = { gpu, pack, capture, settings: { ...PRESETS.best, ...quick } };
  const scene = await reconstruct({ ...options, onEvent: ({ type }) => events.push(type) });
  expect([...new Set(events)]).toEqual(["progress", "survey", "selected", "object", "layout"]);

  const { objects } = await new Scorer(gpu, capture, [], { truth }).score(placedObjects(scene));
  expect(objects.map(({ status }) => status)).toEqual(["closed", "closed"]);
  for (const { scores } of objects) expect(scores.chamfer).toBeLessThan(0.012);

  const overhead = {
    ...lensWithFieldOfView(64, 32, 70),
    worldFromCamera: lookAt([0, 2, 0], [0, 0, 0], [0, 0, 1]),
  };
  const stack = new FrameStack(scope, [overhead]);
  renderMeshes(
    stack,
    [
      {
        mesh: transformMesh(scene.shell, mat4.inverse(mat4.multiply(scene.survey.sceneFromCapture, Z_UP))),
        id: 1,
      },
    ],
    "unlit",
  );
  const { depth, color } = await stack.read(0);
  expect(depth.every((metres) => Math.abs(metres - 2) < 0.02)).toBe(true);
  const reds = color.filter((_, i) => i % 4 === 0);
  expect(Math.max(...reds) - Math.min(...reds)).toBeLessThan(40);

  const again = await reconstruct(options);
  expect(JSON.stringify(again.objects) === JSON.stringify(scene.objects)).toBe(true);
});

test("the paper preset measures nothing, and is scored by place when there are no masks", async () => {
  const capture = await captureOf(meshes, false);
  const scene = await reconstruct({ gpu, pack, capture, settings: { ...PRESETS.paper, ...quick } });
  expect(scene.objects.map(({ mesh }) => mesh.measured.includes(1))).toEqual([false, false]);
  expect(scene.shell).toBeUndefined();
  const { objects } = await new Scorer(gpu, capture, [], { truth }).score(placedObjects(scene));
  for (const { scores } of objects) expect(scores.chamfer).toBeLessThan(0.06);
});

test("a cancelled run rejects with the reason", async () => {
  const controller = new AbortController();
  const onEvent = ({ type }) => type === "selected" && controller.abort(new Error("enough"));
  const run = reconstruct({
    gpu,
    pack,
    capture: await captureOf(meshes),
    settings: PRESETS.best,
    signal: controller.signal,
    onEvent,
  });
  await expect(run).rejects.toThrow("enough");
});

test("with no truth, every fifth frame is kept from the run and scores it", async () => {
  let used = [];
  const settings = { ...PRESETS.best, ...quick, shell: false };
  const onEvent = (event) => (used = event.survey?.views.map(({ name }) => name) ?? used);
  const { heldOut, scene } = await evaluate({
    gpu,
    pack,
    capture: await captureOf([meshes[0]]),
    settings,
    onEvent,
  });
  expect([heldOut, used.join("")]).toEqual([true, "01235678"]);
  expect(scene.depthWithin3cm).toBeGreaterThan(0.9);
  expect(scene.maskIou).toBeGreaterThan(0.9);
});

test("an object that a result lacks counts as 200 mm", async () => {
  const result = new Map([[1, truth.get(1)]]);
  const { objects, mean } = await evaluate({ gpu, capture: await captureOf(meshes), truth, result });
  expect(objects.map(({ status }) => status)).toEqual(["closed", "missing"]);
  expect(mean).toMatchObject({ chamfer: expect.closeTo(0.1, 4), fScore1cm: 0.5 });
});

test("an ablation counts the model passes that each rule makes", async () => {
  const few = { steps: 4, fusedSteps: 2, helpers: 2 };
  const experiments = {
    Cost: [
      ["early", few],
      ["always", { ...few, fusion: "multidiffusion" }],
    ],
  };
  const rows = await ablate({
    gpu,
    pack,
    capture: await captureOf([meshes[0]]),
    settings: PRESETS.paper,
    seeds: 1,
    experiments,
  });
  expect(rows.map(({ variant, modelPasses }) => [variant, modelPasses])).toEqual([
    ["early", 16],
    ["always", 24],
  ]);
});
