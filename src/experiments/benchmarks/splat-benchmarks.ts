import type { Gpu } from "../../gpu/gpu.ts";
import { suitsTeams } from "../../gpu/team.ts";
import { PIXEL_FLOATS } from "../../splat/gaussians.ts";
import { SplatRasterizer } from "../../splat/rasterizer.ts";
import type { Benchmark } from "./benchmark.ts";
import { CLOUD_CAMERA, CLOUD_SIZES, splatCloud } from "./splat-clouds.ts";
import { colourBalance, loneGaussian } from "./verify-splats.ts";

const COUNTS = { "10k": 1e4, "100k": 1e5, "1M": 1e6 };

/** One forward and backward pass, in the adapter's own shape and then in the other, to check that choice. */
export function splatBenchmarks(gpu: Gpu): Benchmark[] {
  return [suitsTeams(gpu), !suitsTeams(gpu)].flatMap((teams) =>
    Object.entries(CLOUD_SIZES).flatMap(([kind, size]) =>
      Object.entries(COUNTS).map(
        ([label, gaussianCount]): Benchmark => ({
          name: `splat/${teams ? "teams" : "alone"}/${kind}/${label}`,
          runs: 3,
          async prepare(scope) {
            const cloud = splatCloud(gaussianCount, size);
            const gaussians = scope.upload(cloud);
            const pixels = CLOUD_CAMERA.width * CLOUD_CAMERA.height;
            const ones = scope.upload(new Float32Array(pixels * PIXEL_FLOATS).fill(1));
            const rasterizer = new SplatRasterizer(gpu, { teams });
            scope.defer(() => rasterizer.dispose());
            let results: GPUBuffer[];
            return {
              run: () =>
                rasterizer.run((render): undefined => {
                  const rendering = render(gaussians, [
                    { camera: CLOUD_CAMERA, firstGaussian: 0, gaussianCount },
                  ]);
                  gpu.copy(ones, rendering.v_image);
                  results = [rendering.image, rendering.backward()];
                }),
              async verify() {
                const image = new Float32Array(await gpu.read(results[0], ones.size));
                const gradients = new Float32Array(await gpu.read(results[1], cloud.byteLength));
                return [colourBalance(cloud, image, gradients), ...(await loneGaussian(scope, rasterizer))];
              },
            };
          },
        }),
      ),
    ),
  );
}
