import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { lookAt } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { mat4, quat, vec3 } from "../geometry/transform.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS, packGaussians } from "./gaussians.ts";
import { MAX_SPLATS, SplatRasterizer } from "./rasterizer.ts";

const shared = new SplatRasterizer(gpu);
afterAll(() => shared.dispose());

const camera = (width, height, eye = [0.3, 0.2, -2]) => ({
  ...{ width, height, fx: width * 1.1, fy: width * 0.9, cx: width * 0.41, cy: height * 0.57 },
  worldFromCamera: lookAt(eye, [0, 0, 0]),
});
const whole = (gaussians, lens) => [{ camera: lens, firstGaussian: 0, gaussianCount: gaussians.length }];

function cloud(count, seed, largest = 0.3) {
  const random = new Random(seed);
  const values = (n, low, high) => Array.from({ length: n }, () => Math.fround(random.between(low, high)));
  return Array.from({ length: count }, () => ({
    mean: values(3, -1, 1),
    opacity: values(1, 0.05, 1.1)[0],
    rotation: values(4, -1, 1),
    scale: values(3, 0.005, largest),
    color: values(3, 0, 1),
  }));
}

/** Every Gaussian at every pixel, in doubles, with the textbook covariance. */
function reference(gaussians, { width, height, fx, fy, cx, cy, worldFromCamera }) {
  const view = mat4.inverse(worldFromCamera);
  const guard = (value, size) => Math.min(Math.max(value, -0.15 * size), 1.15 * size);
  const splats = gaussians.map(({ mean, rotation, scale, ...rest }) => {
    const [x, y, z] = vec3.transformMat4(mean, view);
    const [u, v] = [(fx * x) / z + cx, (fy * y) / z + cy];
    const m = mat4.scale(mat4.multiply(view, mat4.fromQuat(quat.normalize(rotation))), scale);
    const jacobian = [
      [fx / z, 0, (cx - guard(u, width)) / z],
      [0, fy / z, (cy - guard(v, height)) / z],
      [0, 0, 1],
    ];
    const rows = jacobian.map((row) => [0, 4, 8].map((axis) => vec3.dot(row, m.slice(axis, axis + 3))));
    const cov = (i, j) => vec3.dot(rows[i], rows[j]);
    return {
      ...rest,
      u,
      v,
      z,
      a: cov(0, 0) + 0.3,
      b: cov(0, 1),
      c: cov(1, 1) + 0.3,
      zu: cov(2, 0),
      zv: cov(2, 1),
    };
  });
  const sorted = splats.filter(({ z }) => z >= 0.01).sort((p, q) => p.z - q.z);
  return Array.from({ length: width * height }, (_, i) => {
    const pixel = new Array(PIXEL_FLOATS).fill(0);
    let clear = 1;
    for (const { u, v, z, a, b, c, zu, zv, opacity, color } of sorted) {
      const [dx, dy] = [(i % width) + 0.5 - u, Math.floor(i / width) + 0.5 - v];
      const [ex, ey] = [(c * dx - b * dy) / (a * c - b * b), (a * dy - b * dx) / (a * c - b * b)];
      const alpha = Math.min(0.99, opacity * Math.exp(-0.5 * (dx * ex + dy * ey)));
      if (alpha < 1 / 255 || clear < 1e-4) continue;
      const depth = z + zu * ex + zv * ey;
      for (const [k, value] of [...color, 1, depth].entries()) pixel[k] += clear * alpha * value;
      if (clear > 0.5 && clear * (1 - alpha) <= 0.5) pixel[5] = depth;
      clear *= 1 - alpha;
    }
    return pixel;
  }).flat();
}

/** The image, and the gradients of its dot product with `weights`. */
async function rasterize(gaussians, views, weights = [], rasterizer = shared) {
  const buffer = scope.upload(packGaussians(gaussians));
  const [image, gradients] = await rasterizer.run((render) => {
    const rendering = render(buffer, views);
    gpu.clear(rendering.v_image);
    gpu.write(rendering.v_image, Float32Array.from(weights));
    return [rendering.image, rendering.backward()];
  });
  const pixels = views.reduce((sum, view) => sum + view.camera.width * view.camera.height, 0);
  const splats = views.reduce((sum, view) => sum + view.gaussianCount, 0);
  return {
    image: new Float32Array(await gpu.read(image, pixels * PIXEL_FLOATS * 4)),
    gradients: new Float32Array(await gpu.read(gradients, splats * GAUSSIAN_FLOATS * 4)),
  };
}

function pixelWeights({ width, height }, channels = [0, 1, 2, 3, 4, 5]) {
  const random = new Random(5);
  const weight = (_, i) => (channels.includes(i % PIXEL_FLOATS) ? Math.fround(random.between(-1, 1)) : 0);
  return Array.from({ length: width * height * PIXEL_FLOATS }, weight);
}

const largestGap = (a, b) => a.reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);

test("a batch of views of any size matches the reference", async () => {
  const size = fc.integer({ min: 1, max: 30 });
  const view = fc.tuple(size, size, fc.nat(20), fc.nat(40));
  const property = fc.asyncProperty(
    fc.nat(),
    fc.array(view, { minLength: 1, maxLength: 4 }),
    async (seed, list) => {
      const gaussians = cloud(60, seed);
      const views = list.map(([width, height, firstGaussian, gaussianCount], i) => ({
        camera: camera(width, height, [i - 1.5, 0.4, -0.9]),
        firstGaussian,
        gaussianCount,
      }));
      const expected = views.flatMap(({ camera, firstGaussian, gaussianCount }) =>
        reference(gaussians.slice(firstGaussian, firstGaussian + gaussianCount), camera),
      );
      expect(largestGap(expected, (await rasterize(gaussians, views)).image)).toBeLessThan(5e-4);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each([
  ["colour", [0, 1, 2]],
  ["opacity", [3]],
  ["depth", [4]],
  ["surface depth", [5]],
])("every gradient of %s matches finite differences", async (_, channels) => {
  const lens = camera(14, 11);
  const gaussians = cloud(10, 3, 0.5);
  // One lies outside the guard band, and one is opaque enough to be clamped.
  Object.assign(gaussians[0], { mean: [1.9, 1.5, 0], scale: [0.9, 0.7, 0.6] });
  Object.assign(gaussians[1], { mean: [0.1, 0, -0.4], opacity: 1.5 });
  const weights = pixelWeights(lens, channels);
  const loss = (changed) => reference(changed, lens).reduce((sum, value, i) => sum + value * weights[i], 0);
  const derivative = (index, nudge) => {
    const at = (step) => loss(gaussians.with(index, { ...gaussians[index], ...nudge(step) }));
    return (at(1e-6) - at(-1e-6)) / 2e-6;
  };
  const expected = packGaussians(
    gaussians.map(({ opacity, ...vectors }, index) => ({
      opacity: derivative(index, (step) => ({ opacity: opacity + step })),
      ...Object.fromEntries(
        Object.entries(vectors).map(([name, vector]) => [
          name,
          vector.map((value, k) => derivative(index, (step) => ({ [name]: vector.with(k, value + step) }))),
        ]),
      ),
    })),
  );
  const { gradients } = await rasterize(gaussians, whole(gaussians, lens), weights);
  expect(expected.filter((value) => Math.abs(value) > 0.01).length).toBeGreaterThan(40);
  expected.forEach((value, i) => {
    expect(Math.abs(gradients[i] - value), `float ${i}`).toBeLessThan(2e-4 + 1e-3 * Math.abs(value));
  });
});

test("gradients repeat bit for bit, and depend neither on the bands nor on the batch", async () => {
  const lens = camera(33, 26);
  const gaussians = cloud(300, 4);
  const [views, weights] = [whole(gaussians, lens), pixelWeights(lens)];
  const first = await rasterize(gaussians, views, weights);
  const twice = await rasterize(gaussians, [...views, ...views], [...weights, ...weights]);
  expect([...twice.gradients]).toEqual([...first.gradients, ...first.gradients]);
  const banded = new SplatRasterizer(gpu, { bandPairs: 257 });
  expect(
    largestGap(first.gradients, (await rasterize(gaussians, views, weights, banded)).gradients),
  ).toBeLessThan(1e-3);
  banded.dispose();
});

test("broken Gaussians are left out, and zero-scale and screen-filling ones are drawn", async () => {
  const lens = camera(40, 30);
  const [plain, ...sound] = cloud(12, 6);
  sound.push(
    { ...plain, scale: [0, 0, 0] },
    { ...plain, mean: [0, 0, 2], opacity: 0.3, scale: [500, 400, 0.01] },
  );
  const broken = [Number.NaN, Infinity, -Infinity, 3e38].flatMap((bad) => [
    { ...plain, opacity: bad },
    ...["mean", "scale", "color"].map((name) => ({ ...plain, [name]: plain[name].with(1, bad) })),
  ]);
  broken.push({ ...plain, rotation: [0, 0, 0, 0] }, { ...plain, rotation: [0, Number.NaN, 0, 1] });
  const all = [...broken, ...sound];
  const { image, gradients } = await rasterize(all, whole(all, lens), pixelWeights(lens));
  expect(largestGap(reference(sound, lens), image)).toBeLessThan(1e-3);
  expect(gradients.every(Number.isFinite)).toBe(true);
  expect(gradients.subarray(0, broken.length * GAUSSIAN_FLOATS).every((value) => value === 0)).toBe(true);
});

test("pairs that do not fit are rendered again with more room", async () => {
  const lens = camera(1280, 960);
  const gaussians = [{ ...cloud(1, 7)[0], opacity: 0.5, scale: [900, 900, 900] }];
  const fresh = new SplatRasterizer(gpu);
  const { image } = await rasterize(gaussians, whole(gaussians, lens), [], fresh);
  expect(image.every((value, i) => i % PIXEL_FLOATS !== 3 || Math.abs(value - 0.5) < 1e-3)).toBe(true);
  fresh.dispose();
});

test("a rendering past a limit is refused", async () => {
  const giants = new Array(3000).fill({ ...cloud(1, 7)[0], scale: [900, 900, 900] });
  await expect(rasterize(giants, whole(giants, camera(640, 480)))).rejects.toThrow(/overlaps of a Gaussian/);
  const view = { camera: camera(4, 4), firstGaussian: 0 };
  await expect(rasterize(giants, [{ ...view, gaussianCount: MAX_SPLATS + 1 }])).rejects.toThrow(/at most/);
  await expect(rasterize(giants, [{ ...view, gaussianCount: 3001 }])).rejects.toThrow(/buffer holds/);
});
