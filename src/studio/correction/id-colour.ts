import { Color, SRGBColorSpace } from "three/webgpu";

const GOLDEN_TURN = 0.618034;

/** sRGB, from 0 to 255. Ids that are close get hues that are far apart. */
export function idColour(id: number): number[] {
  const colour = new Color().setHSL(id * GOLDEN_TURN, 0.85, id % 2 ? 0.52 : 0.66, SRGBColorSpace);
  const hex = colour.getHex();
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}

/** Mixes their ids' colours into sRGB values that are `stride` bytes apart. `shareAt` is from 0 to 1. */
export function tintByIds(
  colors: Uint8Array | Uint8ClampedArray,
  stride: number,
  ids: Uint16Array,
  shareAt: (i: number) => number,
): void {
  const palette: number[][] = [];
  ids.forEach((id, i) => {
    if (!id) return;
    palette[id] ??= idColour(id);
    const share = shareAt(i);
    for (let k = 0; k < 3; k++) colors[i * stride + k] += share * (palette[id][k] - colors[i * stride + k]);
  });
}
