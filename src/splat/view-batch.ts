import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import type { Camera } from "../geometry/camera.ts";
import { mat4 } from "../geometry/transform.ts";
import { structPacker } from "../gpu/kernel.ts";
import { TEAM_TILE, type TileSize } from "./kernels.ts";

/** A camera and the range of Gaussians that it sees. */
export interface SplatView {
  camera: Camera;
  firstGaussian: number;
  gaussianCount: number;
}

/** What a batch of views adds up to. */
export interface BatchSize {
  viewCount: number;
  splatCount: number;
  tileCount: number;
  pixelCount: number;
}

const packViews = structPacker(gaussianWgsl, "View");

/** Lays the views' splats, tiles and pixels end to end, and packs the `array<View>` that says where. */
export function batchViews(
  views: readonly SplatView[],
  tile: TileSize = TEAM_TILE,
): { size: BatchSize; packed: Uint8Array } {
  const size = { viewCount: views.length, splatCount: 0, tileCount: 0, pixelCount: 0 };
  const records = views.map(({ camera, firstGaussian, gaussianCount }) => {
    const { width, height, fx, fy, cx, cy, worldFromCamera } = camera;
    const starts = { firstSplat: size.splatCount, firstTile: size.tileCount, firstPixel: size.pixelCount };
    size.splatCount += gaussianCount;
    size.tileCount += Math.ceil(width / tile.width) * Math.ceil(height / tile.height);
    size.pixelCount += width * height;
    const lens = { focal: [fx, fy], centre: [cx, cy], size: [width, height] };
    return {
      cameraFromWorld: mat4.inverse(worldFromCamera),
      ...lens,
      firstGaussian,
      gaussianCount,
      ...starts,
    };
  });
  return { size, packed: packViews(records) };
}
