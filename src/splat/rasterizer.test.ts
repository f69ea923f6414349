import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { lookAt } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { mat4, quat, vec3 } from "../geometry/transform.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS, packGaussians } from "./gaussians.ts";
import { MAX_SPLATS, SplatRasterizer } from "./rasterizer.ts";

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
async function rasterizeWith(rasterizer, gaussians, views, weights = []) {
  const buffer = scope.upload(Array.isArray(gaussians) ? packGaussians(gaussians) : gaussians);
  const [image, gradients] = await rasterizer.run((render) => {
    const rendering = render(buffer, views);
    gpu.clear(rendering.v_image);
    gpu.write(rendering.v_image, new Float32Array(weights));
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

/** `count` copies of a Gaussian, and then some others. */
function crowd(count, gaussian, others) {
  const packed = new Float32Array((count + others.length) * GAUSSIAN_FLOATS);
  const one = packGaussians([gaussian]);
  for (let i = 0; i < count; i++) packed.set(one, i * GAUSSIAN_FLOATS);
  packed.set(packGaussians(others), count * GAUSSIAN_FLOATS);
  return packed;
}

const bits = (floats) => new Uint32Array(floats.buffer).join();
const giant = { ...cloud(1, 7)[0], mean: [0, 0, 0], scale: [900, 900, 900] };

describe.each([false, true])("with teams: %s", (teams) => {
  const shared = new SplatRasterizer(gpu, { teams });
  afterAll(() => shared.dispose());
  const rasterize = (...inputs) => rasterizeWith(shared, ...inputs);
  const rasterizeAfresh = (options, ...inputs) => {
    const fresh = new SplatRasterizer(gpu, { teams, ...options });
    scope.defer(() => fresh.dispose());
    return rasterizeWith(fresh, ...inputs);
  };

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
    const lens = camera(19, 11);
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

  test("results repeat bit for bit, and depend neither on the rounds nor on the batch", async () => {
    const lens = camera(33, 26);
    // The left side turns opaque early, so its tiles close while the others go on.
    const screen = {
      ...giant,
      mean: [0.7, 0, -0.9],
      scale: [0.4, 2, 0.01],
      rotation: [0, 0, 0, 1],
      opacity: 1,
    };
    const gaussians = [...cloud(300, 4), ...new Array(12).fill(screen)];
    const [views, weights] = [whole(gaussians, lens), pixelWeights(lens)];
    const first = await rasterize(gaussians, views, weights);
    expect(largestGap(reference(gaussians, lens), first.image)).toBeLessThan(5e-4);
    const twice = await rasterize(gaussians, [...views, ...views], [...weights, ...weights]);
    expect(bits(twice.gradients)).toBe(bits(Float32Array.of(...first.gradients, ...first.gradients)));
    const inRounds = await rasterizeAfresh({ roundPairs: 150 }, gaussians, views, weights);
    expect(bits(inRounds.image)).toBe(bits(first.image));
    expect(bits(inRounds.gradients)).toBe(bits(first.gradients));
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

  test("one Gaussian fills the largest image, and its gradient counts every pixel", async () => {
    const lens = camera(2048, 2048);
    const weights = new Float32Array(2048 * 2048 * PIXEL_FLOATS);
    for (let i = 0; i < weights.length; i += PIXEL_FLOATS) weights[i] = 1;
    const gaussians = [{ ...giant, opacity: 0.5 }];
    const { image, gradients } = await rasterizeAfresh({}, gaussians, whole(gaussians, lens), weights);
    let worst = 0;
    for (let i = 3; i < image.length; i += PIXEL_FLOATS) worst = Math.max(worst, Math.abs(image[i] - 0.5));
    expect(worst).toBeLessThan(1e-3);
    expect(gradients[12] / 2048 ** 2).toBeCloseTo(0.5, 3);
  });

  test("of a million screen-filling Gaussians, those that show are drawn", async () => {
    const lens = camera(64, 48);
    const front = [0, 1, 2].map((i) => ({
      ...giant,
      mean: [0, 0, i * 0.1 - 1],
      opacity: 0.97,
      color: [i, 1, 0],
    }));
    const views = [{ camera: lens, firstGaussian: 0, gaussianCount: 1_000_003 }];
    const { image, gradients } = await rasterizeAfresh(
      {},
      crowd(1e6, giant, front),
      views,
      pixelWeights(lens),
    );
    const alone = await rasterize(front, whole(front, lens), pixelWeights(lens));
    expect(bits(image)).toBe(bits(alone.image));
    expect(bits(gradients.slice(1e6 * GAUSSIAN_FLOATS))).toBe(bits(alone.gradients));
  });

  test("a tile's list may be longer than one dispatch takes", async () => {
    const lens = camera(8, 4);
    const speck = { ...giant, opacity: 0.2, scale: [0, 0, 0] };
    const backdrop = { ...giant, mean: [0, 0, 1], opacity: 0.6 };
    const views = [{ camera: lens, firstGaussian: 0, gaussianCount: 70_001 }];
    const { image, gradients } = await rasterizeAfresh(
      {},
      crowd(7e4, speck, [backdrop]),
      views,
      pixelWeights(lens),
    );
    // Whatever the specks reach, they have hidden long before this many.
    const fewer = [...new Array(2000).fill(speck), backdrop];
    const expected = await rasterize(fewer, whole(fewer, lens), pixelWeights(lens));
    expect(image[3]).toBeCloseTo(0.6, 3);
    expect(bits(image)).toBe(bits(expected.image));
    expect(bits(gradients.slice(-GAUSSIAN_FLOATS))).toBe(bits(expected.gradients.slice(-GAUSSIAN_FLOATS)));
  });

  test("no views, and a view of nothing, are rendered", async () => {
    await rasterize([giant], whole([giant], camera(5, 5)));
    expect((await rasterize([], whole([], camera(5, 5)))).image).toEqual(new Float32Array(25 * PIXEL_FLOATS));
    expect((await rasterize([], [])).image).toHaveLength(0);
  });

  test("a rendering past a limit is refused", async () => {
    const veils = new Array(100).fill({ ...giant, opacity: 0.01 });
    await expect(rasterizeAfresh({ roundPairs: 12 }, veils, whole(veils, camera(32, 24)))).rejects.toThrow(
      /overlaps of a Gaussian/,
    );
    const view = { camera: camera(4, 4), firstGaussian: 0 };
    await expect(rasterize(veils, [{ ...view, gaussianCount: MAX_SPLATS + 1 }])).rejects.toThrow(/at most/);
    await expect(rasterize(veils, [{ ...view, gaussianCount: 101 }])).rejects.toThrow(/buffer holds/);
    await expect(rasterize(veils, whole(veils, camera(1, 9000)))).rejects.toThrow(/along a side/);
  });
});

test("the device has WebGPU's default limits, and no optional feature is needed", () => {
  const { limits, features } = gpu.device;
  expect([limits.maxStorageBuffersPerShaderStage, limits.maxStorageBufferBindingSize]).toEqual([8, 2 ** 27]);
  expect([features.has("subgroups"), features.has("shader-f16")]).toEqual([false, false]);
});
