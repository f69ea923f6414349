import type { Random } from "../geometry/random.ts";
import { type FrameRef, type GaussianMap, MAX_GAUSSIANS } from "./gaussian-map.ts";
import { ERROR_STEPS, KERNELS, OCCUPIED_WORDS, TILE, WINDOW } from "./kernels.ts";
import type { Regime } from "./regimes.ts";

export interface FitOptions {
  regime: Regime;
  /** The depth's standard deviation at one metre. It grows with the square of the distance. */
  depthNoise: number;
  /** Surfaces further than this are neither seeded nor learnt from. */
  range: number;
  /** Whether to add Gaussians where the map lacks the frame's surfaces. */
  seeds: boolean;
  /** Multiplies the learning rates. */
  pace: number;
  random: Random;
}

const LOSS_WEIGHTS = { ssimWeight: 0.08, opacityWeight: 0.5 };
/** A block whose colours span less than this, of 1, is seeded as one Gaussian. */
const PLAIN_COLOR_RANGE = 0.08;

/** One step of the map toward a frame. It returns the frame's mean squared error before the step. */
export async function fitFrame(map: GaussianMap, view: FrameRef, options: FitOptions): Promise<number> {
  const { gpu, workspace } = map;
  const { regime, seeds, depthNoise, range, pace, random } = options;
  const { stack, frame, guessed = stack.buffers.pixels } = view;
  const { width, height } = stack.cameras[frame];
  const shared = { ...regime, frame: stack.uniformOf(frame), depthNoise, range };
  const bindings = {
    ...stack.buffers,
    guessed,
    missing: workspace.buffer("missing", width * height * 4),
    residuals: workspace.buffer("residuals", width * height * 8),
    squaredError: workspace.buffer("squaredError", 4),
  };
  const shift = [0, 1].map(() => random.integer(0, WINDOW - 1));
  const { v_splats, sources, count } = await map.draw(
    view,
    (rendering, drawn) => {
      const all = { ...bindings, ...rendering };
      if (seeds) {
        const occupied = workspace.zeroed("occupied", OCCUPIED_WORDS * 4);
        const finding = {
          ...all,
          visible: drawn.visible,
          occupied,
          params: { ...shared, count: drawn.count },
        };
        gpu.dispatch(KERNELS.occupy, finding, drawn.count);
        gpu.dispatch(KERNELS.findMissing, finding, [width, height]);
      }
      gpu.clear(bindings.squaredError);
      const params = { ...shared, ...LOSS_WEIGHTS, shift, skipsMissing: Number(seeds) };
      gpu.dispatch(KERNELS.loss, { ...all, params }, [width / WINDOW + 2, height / WINDOW + 2]);
      return { ...drawn, v_splats: rendering.backward() };
    },
    range,
  );
  const params = { ...shared, count, pace, seed: random.integer(0, 2 ** 30) };
  gpu.dispatch(KERNELS.adam, { ...bindings, ...map.buffers, params, sources, v_splats }, count);
  if (seeds) {
    const tiledPixels = Math.ceil(width / TILE) * Math.ceil(height / TILE) * TILE ** 2;
    await seedMissing(map, { ...bindings, pixels: guessed }, shared, tiledPixels);
  }
  return new Uint32Array(await gpu.read(bindings.squaredError, 4))[0] / ERROR_STEPS / (width * height);
}

async function seedMissing(
  map: GaussianMap,
  buffers: object,
  shared: object,
  threads: number,
): Promise<void> {
  // As the map fills, detail gives way to coverage.
  const params = { ...shared, colorRange: PLAIN_COLOR_RANGE + (map.count / MAX_GAUSSIANS) ** 4 };
  const bindings = { ...buffers, ends: map.workspace.buffer("seedEnds", threads * 4) };
  map.gpu.dispatch(KERNELS.chooseSeeds, { ...bindings, params }, threads);
  map.append(await map.workspace.scanToTotal(bindings.ends, threads), (firstGaussian, capacity) =>
    map.gpu.dispatch(
      KERNELS.placeSeeds,
      { ...bindings, ...map.buffers, params: { ...params, firstGaussian, capacity } },
      threads,
    ),
  );
}
