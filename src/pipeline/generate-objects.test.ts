import { range } from "d3-array";
import { expect, test } from "vitest";
import { nodeRuntime } from "../cli/node-runtime.ts";
import { placedObjects } from "../experiments/placed-objects.ts";
import { Scorer } from "../experiments/scorer.ts";
import { passesIn } from "../flow/fusion-record.ts";
import { loadPack } from "../flow/packs/load-pack.ts";
import { placedGaussians } from "../flow/placed-gaussians.ts";
import { boundsOf, boxSize } from "../geometry/box.ts";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { mat4, similarityMatrix, vec3 } from "../geometry/transform.ts";
import { openProject, saveProject } from "../project/project-file.ts";
import { block, FLOOR, orbit, photograph } from "../testing/box-room.ts";
import { convertInMemory } from "../testing/converted-packs.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { packOf } from "../testing/pack.ts";
import { TINY_SIZES } from "../testing/random-checkpoints.ts";
import { captureOfStack } from "../testing/stack-capture.ts";
import { generatedInBlue } from "../testing/subjects.ts";
import { temporaryFolder } from "../testing/temporary-folder.ts";
import { writeTinyCheckpoints } from "../testing/tiny-checkpoints.ts";
import { reconstruct } from "./reconstruct.ts";
import { PRESETS } from "./settings.ts";
import { withPack } from "./with-pack.ts";

const at = await temporaryFolder();
const captureOf = (...things) => captureOfStack(photograph(scope, [FLOOR, ...things], orbit(5, 300)));
const crateAt = (x) => block([0.5, 0.6, 0.45], [x, 0, 0]);
const QUICK = { ...PRESETS.paper, helpers: 1, steps: 2, fusedSteps: 1, layoutIterations: 0 };

async function tinyPack(kind, threshold) {
  await writeTinyCheckpoints(at(kind), kind, threshold);
  const { readFile } = await convertInMemory(at(kind), { sizes: TINY_SIZES, precision: "fp16" });
  return loadPack(readFile, await nodeRuntime(gpu));
}

test("SAM 3D's preview goes through fusion to a mesh, its own Gaussians, and a record that a project keeps", async () => {
  const pack = await tinyPack("sam3d");
  const settings = withPack(QUICK, pack.id, true);
  const scene = await reconstruct({
    gpu,
    pack,
    settings,
    gaussians: true,
    capture: await captureOf(crateAt(0)),
  });
  const [{ mesh, fusion, gaussians, sceneFromObject, anchor, helpers }] = scene.objects;
  expect(fusion.map((stage) => stage.map(({ passes }) => passes))).toEqual([
    [2, 2, 1, 1],
    [3, 3, 2, 1],
  ]);
  expect(fusion[0][0].sources).toEqual([anchor, ...helpers]);
  // With two views every vote is tied or unanimous, so the anchor is always kept.
  expect(fusion[1][0].kept[0]).toBe(1);
  expect(fusion[1][0].kept[1]).toBeGreaterThan(0.5);
  expect(fusion[1][0].kept[1]).toBeLessThan(1);

  const surface = boundsOf(transformMesh(mesh, similarityMatrix(sceneFromObject)).positions);
  const cloud = boundsOf(placedGaussians(gaussians, sceneFromObject).flatMap(({ mean }) => mean));
  for (const corner of ["min", "max"])
    expect(vec3.distance(surface[corner], cloud[corner])).toBeLessThan(vec3.length(boxSize(cloud)) / 4);
  expect((await openProject(await saveProject(scene))).objects[0].fusion).toEqual(fusion);
});

test("TRELLIS goes the same way, and refuses a preview", async () => {
  const options = { gpu, pack: await tinyPack("trellis"), capture: await captureOf(crateAt(0)) };
  await expect(reconstruct({ ...options, settings: withPack(QUICK, "id", true) })).rejects.toThrow(
    /TRELLIS.* no distilled mode/,
  );
  const { objects } = await reconstruct({ ...options, settings: QUICK });
  expect(passesIn(objects[0].fusion)).toBe(10);
  expect(vec3.distance(objects[0].sceneFromObject.translation, [0, 0.3, 0])).toBeLessThan(0.6);
});

test("an object for which stage 1 finds no voxel is left out", async () => {
  const options = {
    gpu,
    pack: await tinyPack("trellis", 99),
    settings: { ...QUICK, steps: 1 },
    gaussians: true,
  };
  const { leftOut } = await reconstruct({ ...options, capture: await captureOf(crateAt(0)) });
  expect(leftOut).toMatchObject([{ id: 1, reason: expect.stringMatching(/no solid shape/) }]);
});

test("a converted pack is sampled as published under either preset, and leaving it restores the preset", () => {
  const chosen = withPack(PRESETS.best, "id");
  expect(chosen).toMatchObject({ steps: 25, noiseScale: 1, mergedAnchor: false, measuredSurface: true });
  expect(withPack(withPack(chosen, "id", true), "")).toEqual(PRESETS.best);
});

test("layout places a shape that comes with no pose, even under a method that only refines", async () => {
  const bench = mergeMeshes([block([0.7, 0.3, 0.4], [0, 0, 0]), block([0.7, 0.35, 0.12], [0, 0.3, -0.14])]);
  const capture = await captureOf(bench);
  const turned = transformMesh(bench, mat4.uniformScale(mat4.rotationY(Math.PI), 0.8));
  const pack = packOf(() => ({ ...generatedInBlue(turned), isUnplaced: true }));
  const scene = await reconstruct({ gpu, pack, capture, settings: { ...QUICK, layoutIterations: 1 } });
  const { objects } = await new Scorer(gpu, capture, [], { truth: new Map([[1, [bench]]]) }).score(
    placedObjects(scene),
  );
  expect(objects[0].scores.chamfer).toBeLessThan(0.01);
});

test("an interrupted run goes on at the next object, and other views or another seed start again", async () => {
  const stored = new Map();
  const finished = {
    get: async (key) => stored.get(key),
    set: async (key, shape) => stored.set(key, structuredClone(shape)),
  };
  const shape = generatedInBlue(crateAt(0));
  const pack = packOf(() => shape);
  const options = {
    gpu,
    pack,
    finished,
    settings: QUICK,
    capture: await captureOf(crateAt(-0.6), crateAt(0.6)),
  };
  const cancel = new AbortController();
  const onEvent = ({ type }) => type === "object" && cancel.abort(new Error("Interrupted"));
  await expect(reconstruct({ ...options, signal: cancel.signal, onEvent })).rejects.toThrow("Interrupted");
  const begunBy = async (change) => {
    pack.begun.length = 0;
    return { objects: (await reconstruct({ ...options, ...change })).objects, begun: [...pack.begun] };
  };
  const resumed = await begunBy({});
  expect(resumed.begun).toEqual([2]);
  expect(resumed.objects).toEqual((await begunBy({ finished: undefined })).objects);
  expect((await begunBy({ settings: { ...QUICK, seed: 1 } })).begun).toEqual([1, 2]);
  expect((await begunBy({ capture: await captureOf(crateAt(-0.6), crateAt(0.7)) })).begun).toContain(2);
});

test("more objects than Adam takes are refused before any is generated", async () => {
  const tiles = range(156).map((i) =>
    block([0.16, 0.02, 0.16], [(i % 13) * 0.19 - 1.14, 0, Math.floor(i / 13) * 0.19 - 1.05]),
  );
  const above = [0, 0.02].map((x) => mat4.rotateX(mat4.translation([x, 2.1, 0]), Math.PI / 2));
  const capture = await captureOfStack(photograph(scope, [FLOOR, ...tiles], above));
  const pack = packOf(() => {});
  await expect(reconstruct({ gpu, pack, capture, settings: PRESETS.paper })).rejects.toThrow(
    /at most 150 objects, and there are 156/,
  );
  expect(pack.begun).toEqual([]);
});
