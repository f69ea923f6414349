import { FrameStack } from "../../frames/frame-stack.ts";
import type { RgbdImage } from "../../frames/rgbd.ts";
import { type Camera, resized } from "../../geometry/camera.ts";
import type { Mat4 } from "../../geometry/transform.ts";
import { Scope } from "../../gpu/scope.ts";
import { MeshRenderer } from "../../raster/mesh-renderer.ts";
import { CaptureError, type Channel, type StoredFrame } from "../capture.ts";
import { undistort } from "../distortion.ts";
import type { CapturePlatform } from "../platform.ts";
import { isInside, valueAt } from "../resample-frame.ts";
import { once, oneAtATime } from "../schedule.ts";
import type { LabelledScan } from "./find-labels.ts";

export type RenderIds = (frame: StoredFrame, worldFromCamera: Mat4) => Promise<Channel>;

/** A measured depth further than this from the mesh is of something that the scan lacks. */
const TOLERANCE = { metres: 0.05, share: 0.02 };
/** If this many frames in a row, from the first, have under this share of depth on the mesh, it is another room's. */
const MISFIT = { frames: 5, share: 0.25 };
const MAX_SIDE = 2048;

/** Gives a frame the ids of the scan's faces that it sees, on its depth's grid. */
export function idRenderer(scan: LabelledScan, { openGpu }: CapturePlatform): RenderIds {
  const gpu = once(openGpu);
  let open: { scope: Scope; stack: FrameStack; renderer: MeshRenderer } | undefined;
  const draw = oneAtATime(async (camera: Camera): Promise<Required<RgbdImage>> => {
    if (open?.stack.maxSize.join() !== [camera.width, camera.height].join()) {
      const meshes = [...(await scan.parts())].map(([id, mesh]) => ({ id, mesh }));
      open?.scope.dispose();
      const scope = new Scope(await gpu());
      const stack = new FrameStack(scope, [camera]);
      open = { scope, stack, renderer: new MeshRenderer(scope, stack, meshes, { lighting: "unlit" }) };
    }
    open.stack.setCameras([camera]);
    open.renderer.draw();
    return open.stack.read(0);
  });
  let misfits = 0;
  return async (frame, worldFromCamera) => {
    const grid = frame.depth ?? frame.lens;
    const shrink = Math.min(1, MAX_SIDE / Math.max(grid.width, grid.height));
    const lens = resized(frame.lens, Math.ceil(grid.width * shrink), Math.ceil(grid.height * shrink));
    const { ids, fit } = confirmedIds(await draw({ ...lens, worldFromCamera }), frame);
    misfits = fit < MISFIT.share ? misfits + 1 : -Infinity;
    if (misfits >= MISFIT.frames) {
      throw new CaptureError(
        `${scan.path} does not lie where the frames' depth does. It is another room's, or the poses are in another world frame.`,
      );
    }
    return ids;
  };
}

/** The drawn ids as the real lens shows them, where the measured depth agrees, and the share of it that does. */
function confirmedIds(
  { camera, depth, ids }: Required<RgbdImage>,
  frame: StoredFrame,
): { ids: Channel; fit: number } {
  const { width, height } = camera;
  const values = new Uint16Array(width * height);
  let [compared, agreeing] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const u = ((i % width) + 0.5) / width;
    const v = (Math.floor(i / width) + 0.5) / height;
    let drawn = i;
    if (frame.distortion) {
      const place = undistort(camera, frame.distortion, u, v);
      if (!isInside(...place)) continue;
      drawn = Math.floor(place[1] * height) * width + Math.floor(place[0] * width);
    }
    const seen = frame.depth ? valueAt(frame.depth, u, v) : 0;
    const agrees = Math.abs(seen - depth[drawn]) < TOLERANCE.metres + TOLERANCE.share * seen;
    if (agrees || !seen) values[i] = ids[drawn];
    if (seen && depth[drawn]) compared++;
    if (seen && agrees) agreeing++;
  }
  return { ids: { width, height, values }, fit: frame.depth ? agreeing / Math.max(1, compared) : 1 };
}
