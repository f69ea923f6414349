import { mean, range, sum } from "d3-array";
import { expect, test } from "vitest";
import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { mat4 } from "../geometry/transform.ts";
import { PIXEL_FLOATS } from "../splat/gaussians.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { KERNELS, WINDOW } from "./kernels.ts";

const [WIDTH, HEIGHT, DEPTH] = [11, 7, 2];
const PARAMS = { shift: [2, 4], ssimWeight: 0.3, depthWeight: 0.4, opacityWeight: 0.5, range: 5 };

function plainLoss(image, photo) {
  const windows = new Map();
  let loss = 0;
  for (const i of range(WIDTH * HEIGHT)) {
    const [red, green, blue, opacity, depth] = image.slice(i * PIXEL_FLOATS);
    const window = [i % WIDTH, Math.floor(i / WIDTH)].map((at, axis) =>
      Math.floor((at + PARAMS.shift[axis]) / WINDOW),
    );
    [red, green, blue].forEach((drawn, channel) => {
      const pair = [drawn, photo[i * 4 + channel] / 255];
      loss += (1 - PARAMS.ssimWeight) * Math.hypot(pair[0] - pair[1], 0.1);
      windows.set(`${window} ${channel}`, [...(windows.get(`${window} ${channel}`) ?? []), pair]);
    });
    const off = (depth - DEPTH * opacity) / (0.012 + 0.005 * DEPTH);
    loss += (PARAMS.depthWeight * Math.log(1 + off ** 2) + PARAMS.opacityWeight * (1 - opacity) ** 2) / 2;
  }
  const ssim = (pairs) => {
    const [a, b] = [0, 1].map((side) => mean(pairs, (pair) => pair[side]));
    const covariance = mean(pairs, ([x, y]) => (x - a) * (y - b));
    const variances = mean(pairs, ([x, y]) => (x - a) ** 2 + (y - b) ** 2);
    return ((2 * a * b + 1e-4) * (2 * covariance + 9e-4)) / ((a * a + b * b + 1e-4) * (variances + 9e-4));
  };
  return loss - PARAMS.ssimWeight * sum(windows.values(), (pairs) => pairs.length * ssim(pairs));
}

test("the loss's gradient is that of a plain colour, SSIM, depth and opacity loss", async () => {
  const random = new Random(1);
  const camera = { ...lensWithFieldOfView(WIDTH, HEIGHT, 60), worldFromCamera: mat4.identity() };
  const color = Uint8Array.from({ length: WIDTH * HEIGHT * 4 }, () => random.integer(0, 255));
  const stack = new FrameStack(scope, [camera]);
  await stack.write(0, { camera, color, depth: new Float32Array(WIDTH * HEIGHT).fill(DEPTH) });
  const image = range(WIDTH * HEIGHT).flatMap(() => {
    const opacity = random.between(0.5, 1);
    return [
      random.next(),
      random.next(),
      random.next(),
      opacity,
      opacity * random.between(1.95, 2.05),
      0,
      0,
      0,
    ].map(Math.fround);
  });
  const [v_image, residuals, missing, squaredError] = [32, 8, 4, 4].map((bytes) =>
    scope.buffer(WIDTH * HEIGHT * bytes),
  );
  const bindings = {
    ...stack.buffers,
    image: scope.upload(Float32Array.from(image)),
    v_image,
    residuals,
    missing,
    squaredError,
  };
  gpu.dispatch(KERNELS.loss, { ...bindings, params: { ...PARAMS, frame: stack.uniformOf(0) } }, [3, 3]);
  const gradient = new Float32Array(await gpu.read(v_image));
  for (const at of range(0, image.length, 3)) {
    const lossAt = (change) => plainLoss(image.with(at, image[at] + change), color);
    expect(gradient[at]).toBeCloseTo((lossAt(1e-6) - lossAt(-1e-6)) / 2e-6, 2);
  }
});
