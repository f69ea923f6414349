import { cumsum, max, range } from "d3-array";
import { fuse, fuseKernel } from "../../flow/fuse.ts";
import { FrameStack } from "../../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt, unproject } from "../../geometry/camera.ts";
import { Random } from "../../geometry/random.ts";
import { vec3 } from "../../geometry/transform.ts";
import { PrefixSum } from "../../gpu/scan.ts";
import type { Scope } from "../../gpu/scope.ts";
import { RadixSort } from "../../gpu/sort.ts";
import { isClosed } from "../../metrics/is-closed.ts";
import { box } from "../../procedural/parts.ts";
import { renderMeshes } from "../../raster/render-meshes.ts";
import { readMesh } from "../../surface/object-mesh.ts";
import { cube, gridOver, voxelAt, voxelCount } from "../../volume/grid.ts";
import { type GpuMesh, marchingCubes } from "../../volume/marching-cubes.ts";
import { type Benchmark, countWrong, type Workload } from "./benchmark.ts";

const UNIT_BOX = { min: [-1, -1, -1], max: [1, 1, 1] };

/** The building blocks on their own, each on an input whose answer is known. */
const WORKLOADS: Record<string, (scope: Scope) => Promise<Workload>> = {
  async "scan/1M"(scope) {
    const input = randomWords(1e6, 1000);
    const [original, values] = [scope.upload(input), scope.buffer(input.byteLength)];
    const prefixSum = new PrefixSum(scope, input.length);
    return {
      async run(): Promise<undefined> {
        scope.gpu.copy(original, values);
        prefixSum.scan(values, input.length);
      },
      async verify() {
        const [sums, expected] = [new Uint32Array(await scope.gpu.read(values)), cumsum(input)];
        return [{ what: "wrong sums", error: countWrong(sums, (i) => expected[i]), limit: 0 }];
      },
    };
  },

  "sort/alone/100k": (scope) => sorting(scope, false),
  "sort/teams/100k": (scope) => sorting(scope, true),

  /** A camera inside a cube, where each ray's depth has a closed form. */
  async "mesh-raster/640x480"(scope) {
    const eye = [0.3, -0.2, 0.1];
    const camera = { ...lensWithFieldOfView(640, 480, 90), worldFromCamera: lookAt(eye, [-1, -0.8, 1]) };
    const stack = new FrameStack(scope, [camera]);
    const room = { id: 7, mesh: box(cube(2), [0, -1, 0], [200, 150, 100]) };
    const depthAt = (i: number): number => {
      const [u, v] = [(i % camera.width) + 0.5, Math.floor(i / camera.width) + 0.5];
      const ray = vec3.subtract(unproject(camera, u, v, 1), eye);
      return Math.min(...ray.map((step, axis) => (1 - Math.sign(step) * eye[axis]) / Math.abs(step)));
    };
    return {
      async run(): Promise<undefined> {
        renderMeshes(stack, [room]);
      },
      async verify() {
        const { depth, ids } = await stack.read(0);
        return [
          { what: "depths off by over 2 mm", error: countWrong(depth, depthAt, 0.002), limit: 0 },
          { what: "wrong ids", error: countWrong(ids, () => room.id), limit: 0 },
        ];
      },
    };
  },

  /** Three helpers against the anchor, which wins where it observed (Eq. 8) and is outvoted elsewhere (Eq. 10). */
  async "fusion/4-views"(scope) {
    const { gpu } = scope;
    const [grid, channels, proposals] = [gridOver(UNIT_BOX, cube(16)), 8, [3, -2, -4, -6]];
    const [rows, random] = [voxelCount(grid), new Random(0)];
    const sizes = range(rows * channels).map(() => random.pick([-1, 1]) * random.between(0.1, 1));
    const seen = randomWords((proposals.length * rows) / 32, 2 ** 32);
    const fusion = {
      layout: { rows, channels, cells: scope.upload(Uint32Array.from(range(rows))) },
      views: range(proposals.length),
      t: 0,
      velocities: scope.upload(
        Float32Array.from(proposals.flatMap((own) => sizes.map((size) => own * size))),
      ),
      observed: { grid, bits: scope.upload(seen) },
      fused: scope.buffer(sizes.length * 4),
      votes: scope.buffer(proposals.length * sizes.length * 4),
      kept: scope.buffer(proposals.length * 4),
    };
    const kernel = await fuseKernel(gpu, "consensus");
    const expected = (i: number): number => {
      const cell = Math.floor(i / channels);
      return sizes[i] * ((seen[cell >> 5] >>> (cell & 31)) & 1 ? 3 : -4);
    };
    return {
      async run(): Promise<undefined> {
        fuse(gpu, kernel, fusion);
      },
      async verify() {
        const fused = new Float32Array(await gpu.read(fusion.fused));
        return [{ what: "wrong velocities", error: countWrong(fused, expected, 1e-4), limit: 0 }];
      },
    };
  },

  async "marching-cubes/64"(scope) {
    const [grid, radius] = [gridOver(UNIT_BOX, cube(64)), 0.7];
    const distanceAt = (i: number): number =>
      vec3.length(vec3.transformMat4(vec3.add(voxelAt(grid.size, i), cube(0.5)), grid.worldFromGrid)) -
      radius;
    const distances = scope.upload(Float32Array.from(range(voxelCount(grid)), distanceAt));
    let sphere: GpuMesh;
    return {
      async run(): Promise<undefined> {
        sphere = await marchingCubes(scope, grid, distances);
      },
      async verify() {
        const mesh = await readMesh(scope.gpu, sphere);
        const gap = (i: number): number =>
          Math.abs(Math.hypot(...mesh.positions.subarray(3 * i, 3 * i + 3)) - radius);
        return [
          { what: "open surfaces", error: Number(!isClosed(mesh)), limit: 0 },
          { what: "mm off the sphere", error: 1000 * (max(range(sphere.vertexCount), gap) ?? NaN), limit: 1 },
        ];
      },
    };
  },
};

export const KERNEL_BENCHMARKS: Benchmark[] = Object.entries(WORKLOADS).map(([name, prepare]) => ({
  name,
  runs: 3,
  prepare,
}));

async function sorting(scope: Scope, teams: boolean): Promise<Workload> {
  const { gpu } = scope;
  // Half of the keys come twice, which tests that equal ones keep their order.
  const keys = randomWords(1e5, 2 ** 32).map((key, i, all) => (i % 4 === 3 ? all[i - 1] : key));
  const sorter = new RadixSort(scope, keys.length, teams);
  const [original, count] = [scope.upload(keys), scope.upload(Uint32Array.of(keys.length))];
  const origins = scope.buffer(keys.byteLength);
  return {
    async run(): Promise<undefined> {
      gpu.copy(original, sorter.keys);
      sorter.sort(count, 32, origins);
    },
    async verify() {
      const expected = range(keys.length).sort((a, b) => keys[a] - keys[b]);
      const order = new Uint32Array(await gpu.read(origins));
      return [{ what: "keys out of place", error: countWrong(order, (i) => expected[i]), limit: 0 }];
    },
  };
}

function randomWords(length: number, below: number): Uint32Array {
  const random = new Random(length);
  return Uint32Array.from({ length }, () => random.integer(0, below - 1));
}
