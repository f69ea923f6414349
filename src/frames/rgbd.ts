import type { Camera } from "../geometry/camera.ts";

/** One decoded frame. Every channel is row-major on the camera's pixel grid. */
export interface RgbdImage {
  camera: Camera;
  /** Metres along the optical axis; 0 where unknown. */
  depth: Float32Array;
  /** sRGB red, green and blue, then the depth's confidence (255 where the sensor reports none). */
  color: Uint8Array;
  /** Instance ids; 0 is background. */
  ids?: Uint16Array;
}
