import { expect, test } from "vitest";
import { lensWithFieldOfView } from "../../geometry/camera.ts";
import { Random } from "../../geometry/random.ts";
import { mat4, quat, vec3 } from "../../geometry/transform.ts";
import { GAUSSIAN_FLOATS } from "../../splat/gaussians.ts";
import { batchViews } from "../../splat/view-batch.ts";
import { gpu, scope } from "../../testing/gpu.ts";
import { BLOCK_SIZE, PROXY_SIZE, packStates, place, reduce, TWIST_BYTES } from "./kernels.ts";

test("the gradient to a pose matches finite differences of Eq. 12", async () => {
  const random = new Random(2);
  const floats = () => Float32Array.from({ length: PROXY_SIZE * GAUSSIAN_FLOATS }, () => random.normal());
  const [proxies, weights] = [floats(), floats()];
  for (let i = 4; i < proxies.length; i += GAUSSIAN_FLOATS)
    proxies.set(quat.normalize(proxies.subarray(i)), i);
  const camera = { ...lensWithFieldOfView(4, 4, 60), worldFromCamera: mat4.identity() };
  const bindings = {
    params: { objectCount: 1, viewCount: 1, splatCount: BLOCK_SIZE },
    views: scope.upload(batchViews([{ camera, firstGaussian: 0, gaussianCount: PROXY_SIZE }]).packed),
    proxies: scope.upload(proxies),
    gaussians: scope.buffer(proxies.byteLength),
    v_splats: scope.upload(weights),
    v_blocks: scope.buffer(TWIST_BYTES),
  };
  /** A linear loss on the first block of Gaussians, after a twist: shift, log scale, turn. */
  const loss = async ([x, y, z, logScale, ...turn]) => {
    const rotation = quat.multiply(quat.fromEuler(...turn, "xyz"), quat.normalize([1, 2, 3, 4]));
    const pose = { rotation, scale: 1.3 * Math.exp(logScale), translation: vec3.add([1, -2, 3], [x, y, z]) };
    bindings.states = scope.upload(packStates([{ pose }]));
    gpu.dispatch(place, bindings, PROXY_SIZE);
    const placed = new Float32Array(await gpu.read(bindings.gaussians, BLOCK_SIZE * GAUSSIAN_FLOATS * 4));
    return placed.reduce((sum, value, i) => sum + value * weights[i], 0);
  };

  const still = new Array(7).fill(0);
  await loss(still);
  gpu.dispatch(reduce, bindings, 1);
  const gradient = new Float32Array(await gpu.read(bindings.v_blocks));
  for (const k of still.keys()) {
    const difference = (await loss(still.with(k, 0.01))) - (await loss(still.with(k, -0.01)));
    expect(gradient[k]).toBeCloseTo(difference / 0.02, 2);
  }
});
