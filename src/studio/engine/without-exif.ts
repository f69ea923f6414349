const JPEG = { start: 0xffd8, exif: 0xffe1, scan: 0xffda };
const PNG = { start: 0x8950, signatureBytes: 8, exif: 0x65584966 };

/**
 * The parts of a JPEG or PNG but for its EXIF block. Browsers turn an image by that block,
 * even when asked for `imageOrientation: "none"`.
 */
export function withoutExif(bytes: Uint8Array): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const parts: Uint8Array[] = [];
  let kept = 0;
  const cut = (start: number, end: number): void => {
    parts.push(bytes.subarray(kept, start));
    kept = end;
  };
  const start = bytes.length >= 2 && view.getUint16(0);
  if (start === JPEG.start) {
    for (let at = 2, end = 0; at + 4 <= bytes.length && view.getUint16(at) !== JPEG.scan; at = end) {
      // A marker may follow any number of fill bytes.
      end = view.getUint16(at) === 0xffff ? at + 1 : at + 2 + view.getUint16(at + 2);
      if (view.getUint16(at) === JPEG.exif) cut(at, end);
    }
  } else if (start === PNG.start) {
    for (let at = PNG.signatureBytes, end = 0; at + 8 <= bytes.length; at = end) {
      end = at + 12 + view.getUint32(at);
      if (view.getUint32(at + 4) === PNG.exif) cut(at, end);
    }
  }
  return [...parts, bytes.subarray(kept)];
}
