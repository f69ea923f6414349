/**
 * Decodes a colour image and stretches it to `width` x `height` RGBA pixels. It ignores EXIF
 * rotation, since a calibration describes the stored pixel grid, and rejects a damaged file.
 */
export type DecodeImage = (bytes: Uint8Array, width: number, height: number) => Promise<Uint8Array>;
