import type { Random } from "../geometry/random.ts";
import { type FrameRef, type GaussianMap, MAX_GAUSSIANS } from "./gaussian-map.ts";
import { ERROR_STEPS, KERNELS, TILE, WINDOW } from "./kernels.ts";

export interface FitOptions {
  /** Whether to add Gaussians where the map lacks the frame's surfaces. */
  seeds: boolean;
  /** The depth's standard deviation at one metre. It grows with the square of the distance. */
  depthNoise: number;
  /** Multiplies the learning rates. */
  pace: number;
  random: Random;
}

export const TUNE = {
  ssimWeight: 0.1,
  depthWeight: 0.002,
  opacityWeight: 0.5,
  along: 0.08,
  off: 0.02,
  opacity: 0.15,
  turn: 0.04,
  scale: 0.06,
  color: 0.02,
  colorRange: 0.06,
  splitError: 0.002,
  densifyEvery: 100,
  polish: 0.75,
};

/** One step of the map toward a frame. It returns the frame's mean squared error before the step. */
export async function fitFrame(map: GaussianMap, view: FrameRef, options: FitOptions): Promise<number> {
  const { gpu, workspace } = map;
  const { seeds, depthNoise, pace, random } = options;
  const { width, height } = view.stack.cameras[view.frame];
  const shared = { frame: view.stack.uniformOf(view.frame), depthNoise };
  const bindings = {
    ...view.stack.buffers,
    missing: workspace.buffer("missing", width * height * 4),
    residuals: workspace.buffer("residuals", width * height * 8),
    squaredError: workspace.buffer("squaredError", 4),
  };
  const shift = [0, 1].map(() => random.integer(0, WINDOW - 1));
  const { v_splats, sources, count } = await map.draw(view, true, (rendering, drawn) => {
    const all = { ...bindings, ...rendering };
    if (seeds) gpu.dispatch(KERNELS.findMissing, { ...all, params: shared }, [width, height]);
    gpu.clear(bindings.squaredError);
    const params = { ...shared, ...TUNE, shift, skipsMissing: Number(seeds) };
    gpu.dispatch(KERNELS.loss, { ...all, params }, [width / WINDOW + 1, height / WINDOW + 1]);
    return { ...drawn, v_splats: rendering.backward() };
  });
  const params = {
    ...shared,
    count,
    seed: random.integer(0, 2 ** 30),
    placeRate: [TUNE.along, TUNE.along, TUNE.off, TUNE.opacity].map((rate) => rate * pace),
    turnRate: TUNE.turn * pace,
    scaleRate: TUNE.scale * pace,
    colorRate: TUNE.color * pace,
  };
  gpu.dispatch(KERNELS.adam, { ...bindings, ...map.buffers, params, sources, v_splats }, count);
  if (seeds) await seedMissing(map, view, depthNoise, bindings.missing);
  return new Uint32Array(await gpu.read(bindings.squaredError, 4))[0] / ERROR_STEPS / (width * height);
}

async function seedMissing(
  map: GaussianMap,
  { stack, frame }: FrameRef,
  depthNoise: number,
  missing: GPUBuffer,
): Promise<void> {
  const { width, height } = stack.cameras[frame];
  const threads = Math.ceil(width / TILE) * Math.ceil(height / TILE) * TILE ** 2;
  // As the map fills, detail gives way to coverage.
  const colorRange = TUNE.colorRange + (map.count / MAX_GAUSSIANS) ** 4;
  const params = { frame: stack.uniformOf(frame), depthNoise, colorRange };
  const bindings = { ...stack.buffers, missing, ends: map.workspace.buffer("seedEnds", threads * 4) };
  map.gpu.dispatch(KERNELS.chooseSeeds, { ...bindings, params }, threads);
  map.append(await map.workspace.scanToTotal(bindings.ends, threads), (firstGaussian, capacity) =>
    map.gpu.dispatch(
      KERNELS.placeSeeds,
      { ...bindings, ...map.buffers, params: { ...params, firstGaussian, capacity } },
      threads,
    ),
  );
}
