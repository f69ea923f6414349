import type { Capture } from "../src/capture/capture.ts";
import { loadFrames } from "../src/capture/load-frames.ts";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import type { Benchmark, Workload } from "../src/experiments/benchmarks/benchmark.ts";
import { explore } from "../src/exploration/explore.ts";
import { mapCapture } from "../src/exploration/map-capture.ts";
import { DEFAULT_EXPLORE_SETTINGS } from "../src/exploration/settings.ts";
import { loadPack } from "../src/flow/packs/load-pack.ts";
import { refinePoses } from "../src/frames/refine-poses.ts";
import type { RgbdImage } from "../src/frames/rgbd.ts";
import { boundsOf } from "../src/geometry/box.ts";
import { Random } from "../src/geometry/random.ts";
import { mat4, rigidSimilarity } from "../src/geometry/transform.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import type { Scope } from "../src/gpu/scope.ts";
import type { LayoutSettings } from "../src/layout/layout-settings.ts";
import { refineLayout } from "../src/layout/refine-layout.ts";
import { compareViews } from "../src/metrics/compare-views.ts";
import { reconstruct } from "../src/pipeline/reconstruct.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { sampleCapture } from "../src/procedural/sample-capture.ts";
import { sampleRoom } from "../src/procedural/sample-room.ts";
import { addSensorNoise } from "../src/raster/add-sensor-noise.ts";
import { proceduralWorld } from "../src/simulator/procedural-world.ts";
import { analyseStructure } from "../src/structure/analyse-structure.ts";
import { readPackFile } from "../src/testing/pack.ts";
import { fillFromSilhouettes } from "../src/volume/fill-from-silhouettes.ts";
import { findSightings } from "../src/volume/find-sightings.ts";
import { cube, gridOver } from "../src/volume/grid.ts";
import { voxelizeMesh } from "../src/volume/voxelize-mesh.ts";
import { MISPLACEMENTS } from "./misplace.ts";

/** How much of the sample room's capture is used, and how much is done with it. */
const SIZES = {
  small: { everyNthFrame: 4, pixels: 240 * 180, voxels: 32, iterations: 30, exploredFrames: 30 },
  large: { everyNthFrame: 1, pixels: 480 * 360, voxels: 128, iterations: 200, exploredFrames: 200 },
};
type Size = (typeof SIZES)[keyof typeof SIZES];

/** The whole pipeline, and then the paths that it does not take for a flawless capture with masks. */
const WORKLOADS: Record<string, (scope: Scope, size: Size) => Promise<Workload>> = {
  async reconstruct({ gpu }, size) {
    const options = {
      gpu,
      pack: await loadPack(readPackFile, await nodeRuntime(gpu)),
      settings: PRESETS.best,
    };
    const [{ capture }, small] = [await photograph(gpu, size), await photograph(gpu, SIZES.small)];
    const brief = { ...PRESETS.best, steps: 2, fusedSteps: 1, layoutIterations: 1 };
    return {
      warmUp: () => reconstruct({ ...options, capture: small.capture, settings: brief }),
      run: async () => (await reconstruct({ ...options, capture })).seconds,
    };
  },

  "layout-gauss-newton": (scope, size) => layOut(scope, size, "gauss-newton"),
  "layout-adam": (scope, size) => layOut(scope, size, "adam"),

  async "refine-poses"(scope, size) {
    const { stack } = await loadFrames(scope, (await photograph(scope.gpu, size)).capture);
    return {
      async run(): Promise<undefined> {
        await refinePoses(stack);
      },
    };
  },

  async "find-objects"({ gpu }, size) {
    const { capture } = await photograph(gpu, size, (image) => ({ ...image, ids: undefined }));
    return {
      run: () =>
        gpu.scoped(async (scope): Promise<undefined> => {
          await analyseStructure((await loadFrames(scope, capture)).stack, { findObjects: true, seed: 0 });
        }),
    };
  },

  async silhouettes({ gpu }, size) {
    const { capture } = await photograph(gpu, size, (image) => ({
      ...image,
      depth: image.depth.map((depth, i) => (image.ids?.[i] ? 0 : depth)),
    }));
    return {
      run: () =>
        gpu.scoped(async (scope): Promise<undefined> => {
          const { stack } = await loadFrames(scope, capture);
          for (const sighting of await findSightings(stack)) await fillFromSilhouettes(stack, sighting);
        }),
    };
  },

  async explore({ gpu }, { exploredFrames: frames }) {
    const run = async (frames: number): Promise<Record<string, number>> =>
      (await explore(proceduralWorld(0), { gpu, settings: { ...DEFAULT_EXPLORE_SETTINGS, frames } })).seconds;
    return { warmUp: () => run(2), run: () => run(frames) };
  },

  async "map-capture"({ gpu }, size) {
    const { capture } = await photograph(gpu, size);
    return {
      run: async () => (await mapCapture(capture, { gpu, settings: DEFAULT_EXPLORE_SETTINGS })).seconds,
    };
  },

  async "compare-views"({ gpu }, size) {
    const [{ images }, { meshes }] = [await photograph(gpu, size), sampleRoom()];
    const objects = meshes.filter(({ id }) => id > 0);
    return {
      async run(): Promise<undefined> {
        await compareViews(gpu, images, objects);
      },
    };
  },

  async "training-data"(scope, size) {
    const { stack } = await loadFrames(scope, (await photograph(scope.gpu, size)).capture);
    const { mesh } = sampleRoom().meshes[1];
    return {
      run: () =>
        scope.gpu.scoped(async (own): Promise<undefined> => {
          voxelizeMesh(own, mesh, gridOver(boundsOf(mesh.positions), cube(size.voxels)));
          await addSensorNoise(stack, { depthNoise: 0.002, dropout: 0.01, maskError: 1, seed: 0 });
        }),
    };
  },
};

export const ENGINE_BENCHMARKS: Benchmark[] = Object.entries(WORKLOADS).flatMap(([name, workload]) =>
  Object.entries(SIZES).map(([label, size]) => ({
    name: `${name}/${label}`,
    runs: 1,
    prepare: (scope: Scope) => workload(scope, size),
  })),
);

/** Brings the room's true meshes back from seeded misplacements. */
async function layOut(
  scope: Scope,
  size: Size,
  layoutMethod: LayoutSettings["layoutMethod"],
): Promise<Workload> {
  const { stack } = await loadFrames(scope, (await photograph(scope.gpu, size)).capture);
  const { meshes } = sampleRoom();
  const objects = (await findSightings(stack)).map((sighting) => ({
    sighting,
    mesh: MISPLACEMENTS.misplaced(meshes[sighting.id].mesh, new Random(sighting.id)),
    sceneFromObject: rigidSimilarity(mat4.identity()),
  }));
  const refine = async (layoutIterations: number): Promise<undefined> => {
    const settings = { ...PRESETS.best, layoutMethod, layoutIterations };
    await refineLayout({ stack, room: { walls: [] }, objects, settings });
  };
  return { warmUp: () => refine(SIZES.small.iterations), run: () => refine(size.iterations) };
}

/** Renders the frames now, so that no run is charged for it. */
async function photograph(
  gpu: Gpu,
  { everyNthFrame, pixels }: Size,
  change = (image: RgbdImage): RgbdImage => image,
): Promise<{ capture: Capture; images: RgbdImage[] }> {
  const sample = sampleCapture(gpu);
  const kept = sample.frames.filter((_, i) => i % everyNthFrame === 0);
  const images: RgbdImage[] = [];
  for (const frame of kept) images.push(change(await frame.load(pixels)));
  const frames = kept.map((frame, i) => ({ ...frame, load: async () => images[i] }));
  return { capture: { ...sample, frames }, images };
}
