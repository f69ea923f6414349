import type { Gpu } from "../gpu/gpu.ts";
import type { DecodeImage } from "./decode-image.ts";

/** What reading a capture needs of the browser or of Node. */
export interface CapturePlatform {
  decodeImage: DecodeImage;
  /** A frame of a video is passed on as a JPEG, like any other picture. */
  encodeJpeg(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array>;
  /** Gives Mediabunny its decoders, where there is no WebCodecs. */
  loadVideoCodecs?(): Promise<void>;
  /** Called only when ids are first rendered from a labelled mesh. */
  openGpu(): Promise<Gpu>;
}
