import type { Intrinsics } from "../geometry/camera.ts";
import { fibonacciSphere } from "../geometry/fibonacci-sphere.ts";
import type { Vec3 } from "../geometry/transform.ts";
import type { Voxels } from "../mapping/distance-field.ts";
import { SENSING_METRES } from "../mapping/voxel-map.ts";
import { KERNELS } from "./kernels.ts";
import { facing, poseOf } from "./motion.ts";
import { type Gains, PIXEL_RAY, packTargets, type Target } from "./target.ts";

export interface Scores<T> {
  gainsOf(site: number, direction: number): Gains;
  /** The targets that nothing hides from a site, whichever way it faces. */
  seenFrom(site: number): T[];
}

const PIXEL_RAYS = 512;

/** The gains of every direction at every site, in one batch. */
export function scoreViews<T extends Target>(
  { gpu, grid, voxels }: Voxels,
  lens: Intrinsics,
  targets: readonly T[],
  sites: readonly Vec3[],
  directions: readonly Vec3[],
): Promise<Scores<T>> {
  return gpu.scoped(async (scope) => {
    const rowWords = Math.ceil(targets.length / 32);
    const counts = { targets: targets.length, sites: sites.length, directions: directions.length };
    const bindings = {
      params: { grid, halfView: halfView(lens), solidAngle: solidAngle(lens), ...counts },
      voxels,
      targets: scope.upload(
        packTargets([...targets, { position: [0, 0, 0], range: 0, gains: [0, 0, 0, 0] }]),
      ),
      sites: scope.upload(Float32Array.from(sites.flatMap((site) => [...site, 0]))),
      worldFromView: scope.upload(
        Float32Array.from(directions.flatMap((to) => poseOf(facing([0, 0, 0], to)))),
      ),
      visible: scope.buffer(sites.length * rowWords * 4),
      gains: scope.buffer(sites.length * directions.length * 16),
    };
    gpu.dispatch(KERNELS.trace, bindings, [sites.length, targets.length]);
    gpu.dispatch(KERNELS.sum, bindings, [directions.length, sites.length]);
    const gains = new Float32Array(await gpu.read(bindings.gains));
    const visible = new Uint32Array(await gpu.read(bindings.visible));
    return {
      gainsOf(site, direction) {
        const first = (site * directions.length + direction) * 4;
        return [gains[first], gains[first + 1], gains[first + 2], gains[first + 3]];
      },
      seenFrom: (site) => targets.filter((_, i) => (visible[site * rowWords + (i >> 5)] >>> (i & 31)) & 1),
    };
  });
}

/** Rays all round, each standing for its share of an image's pixels. */
export function pixelRays(lens: Intrinsics, turn: number): Target[] {
  const share = (4 * Math.PI) / PIXEL_RAYS / solidAngle(lens);
  return fibonacciSphere(PIXEL_RAYS, turn).map((position) => ({
    position,
    kind: PIXEL_RAY,
    range: 0.9 * SENSING_METRES,
    gains: [share, 0, 0, 0],
  }));
}

/** A little inside the image, so that what is counted is surely seen. */
function halfView({ width, height, fx, fy, cx, cy }: Intrinsics): number[] {
  return [Math.min(cx, width - cx) / fx, Math.min(cy, height - cy) / fy].map((tangent) => 0.97 * tangent);
}

function solidAngle(lens: Intrinsics): number {
  const [x, y] = halfView(lens).map((tangent) => Math.sin(Math.atan(tangent)));
  return 4 * Math.asin(x * y);
}
