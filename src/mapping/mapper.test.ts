import { mean, range } from "d3-array";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { mergeMeshes } from "../geometry/mesh.ts";
import { treeOf } from "../geometry/triangle-tree.ts";
import { compareWithFrame } from "../metrics/map-views.ts";
import { box } from "../procedural/parts.ts";
import { MeshRenderer } from "../raster/mesh-renderer.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS } from "../splat/gaussians.ts";
import { SplatRasterizer } from "../splat/rasterizer.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { Mapper } from "./mapper.ts";

const WALL = box([3, 2, 0.1], [0, 0, -0.1], [200, 200, 190]);
const CRATE = box([0.4, 0.4, 0.3], [0, 0.8, 0.3], [160, 40, 30]);
const STRIPES = range(-5, 5).map((i) => box([0.03, 0.6, 0.002], [i * 0.06, 0.7, -0.05], [20, 30, 120]));

function frames(meshes, eyes) {
  const cameras = eyes.map((eye) => ({
    ...lensWithFieldOfView(96, 64, 60),
    worldFromCamera: lookAt(eye, [0, 1, 0]),
  }));
  const stack = new FrameStack(scope, cameras);
  new MeshRenderer(
    scope,
    stack,
    meshes.map((mesh) => ({ mesh, id: 0 })),
    { lighting: "lit", antialiased: true },
  ).draw();
  return cameras.map((camera, frame) => ({ stack, frame, camera, load: async () => ({ stack, frame }) }));
}

async function mapped(views, mapper = new Mapper(scope, { seed: 0, depthNoise: 0 })) {
  for (const view of views) await mapper.add(view, view);
  return mapper;
}

async function centres({ map }) {
  const gaussians = await map.read();
  return range(0, gaussians.length, GAUSSIAN_FLOATS).map((first) =>
    new Vector3().fromArray(gaussians, first),
  );
}

const ARC = range(-3, 4).map((i) => [0.25 * i, 1 + 0.1 * (i % 2), 1.5]);

test("seeds lie on the surfaces, and a frame that was mapped adds hardly any more", async () => {
  const [view] = frames([WALL, CRATE], [[0.3, 1.2, 1.5]]);
  const mapper = await mapped([view]);
  const tree = treeOf(mergeMeshes([WALL, CRATE]));
  const seeds = await centres(mapper);
  expect(Math.max(...seeds.map((point) => tree.closestPointToPoint(point).distance))).toBeLessThan(0.002);
  // The plain wall takes fewer than one a pixel.
  expect(seeds.length).toBeLessThan(0.5 * 96 * 64);
  await mapper.add(view);
  expect(mapper.map.count).toBeLessThan(1.02 * seeds.length);
});

test("replays improve a view that the map never had, and leave the Gaussians on the surfaces", async () => {
  const [novel, ...views] = frames([WALL, CRATE], [[0.1, 1.05, 1.4], ...ARC]);
  const mapper = await mapped(views);
  const before = await compareWithFrame(mapper.map, novel);
  await mapper.replay(60);
  const after = await compareWithFrame(mapper.map, novel);
  expect(after.psnr).toBeGreaterThan(Math.max(before.psnr + 1.5, 30));
  expect(after.ssim).toBeGreaterThan(before.ssim);
  const tree = treeOf(mergeMeshes([WALL, CRATE]));
  expect(mean(await centres(mapper), (point) => tree.closestPointToPoint(point).distance)).toBeLessThan(
    0.002,
  );
});

test("detail that was first seen from afar is split when it is seen close", async () => {
  const [far, ...near] = frames([WALL, ...STRIPES], [[0, 1, 3.5], ...ARC.map(([x, y]) => [x / 4, y, 0.7])]);
  const mapper = await mapped([far]);
  const onStripes = async () =>
    (await centres(mapper)).filter(({ x, y }) => Math.abs(x) < 0.25 && Math.abs(y - 1) < 0.2).length;
  const before = await onStripes();
  await mapped(near, mapper);
  await mapper.replay(110);
  expect(await onStripes()).toBeGreaterThan(1.8 * before);
});

test("what shows only through a slit is seeded too", async () => {
  const boards = [-1, 1].map((side) => box([1.5, 2, 0.02], [side * 0.758, 0, 0.5], [90, 60, 40]));
  const mapper = await mapped(frames([box([3, 2, 0.02], [0, 0, 0.5], [90, 60, 40])], [[0.005, 1, 1.5]]));
  await mapped(frames([WALL, ...boards], [[0.005, 1, 1.5]]), mapper);
  expect((await centres(mapper)).filter(({ z }) => z < 0.1).length).toBeGreaterThan(10);
});

test("what later frames see through is pruned", async () => {
  const mapper = new Mapper(scope, { seed: 0, depthNoise: 0 });
  await mapper.add(frames([WALL, CRATE], [ARC[3]])[0]);
  const floating = async () => (await centres(mapper)).filter(({ z }) => z > 0.1).length;
  expect(await floating()).toBeGreaterThan(100);
  await mapped(frames([WALL], ARC), mapper);
  await mapper.replay(15);
  await mapper.map.prune();
  expect(await floating()).toBe(0);
});

test("drawing only what is in view gives the picture of the whole map, and a seed gives the same map again", async () => {
  const [close, ...views] = frames([WALL, CRATE], [[0.5, 1.1, 0.8], ...ARC]);
  const { map } = await mapped(views);
  const read = (image) =>
    gpu.read(image, 96 * 64 * PIXEL_FLOATS * 4).then((bytes) => new Float32Array(bytes));
  const { image, count } = await map.draw(close, ({ image }, { count }) => ({ image, count }));
  const rasterizer = new SplatRasterizer(gpu);
  const view = { camera: close.camera, firstGaussian: 0, gaussianCount: map.count };
  const whole = await read(await rasterizer.run((render) => render(map.buffers.gaussians, [view]).image));
  rasterizer.dispose();
  expect(count).toBeLessThan(0.8 * map.count);
  expect(
    (await read(image)).every((value, i) => i % PIXEL_FLOATS > 3 || Math.abs(value - whole[i]) < 0.01),
  ).toBe(true);
  expect(
    Buffer.from((await (await mapped(views)).map.read()).buffer).equals(
      Buffer.from((await map.read()).buffer),
    ),
  ).toBe(true);
});
