import type { Gpu } from "../src/gpu/gpu.ts";
import { suitsTeams } from "../src/gpu/team.ts";
import { PIXEL_FLOATS } from "../src/splat/gaussians.ts";
import { SplatRasterizer } from "../src/splat/rasterizer.ts";
import type { Benchmark } from "./benchmark.ts";
import { CLOUD_CAMERA, CLOUD_SIZES, splatCloud } from "./splat-clouds.ts";

const COUNTS = { "10k": 1e4, "100k": 1e5, "1M": 1e6 };

/** One forward and backward pass, in the adapter's own shape and then in the other, to check that choice. */
export function splatBenchmarks(gpu: Gpu): Benchmark[] {
  return [suitsTeams(gpu), !suitsTeams(gpu)].flatMap((teams) =>
    Object.entries(CLOUD_SIZES).flatMap(([cloud, size]) =>
      Object.entries(COUNTS).map(
        ([label, gaussianCount]): Benchmark => ({
          name: `splat/${teams ? "teams" : "alone"}/${cloud}/${label}`,
          runs: 3,
          async prepare(scope) {
            const gaussians = scope.upload(splatCloud(gaussianCount, size));
            const pixels = CLOUD_CAMERA.width * CLOUD_CAMERA.height;
            const ones = scope.upload(new Float32Array(pixels * PIXEL_FLOATS).fill(1));
            const rasterizer = new SplatRasterizer(gpu, { teams });
            scope.defer(() => rasterizer.dispose());
            return {
              run: () =>
                rasterizer.run((render): undefined => {
                  const rendering = render(gaussians, [
                    { camera: CLOUD_CAMERA, firstGaussian: 0, gaussianCount },
                  ]);
                  gpu.copy(ones, rendering.v_image);
                  rendering.backward();
                }),
            };
          },
        }),
      ),
    ),
  );
}
