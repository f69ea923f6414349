import type { Pixel } from "./studio.ts";

// What the viewport's colours come to on screen, under any of its lighting, on the dark theme.
export const lit = (pixel: Pixel): boolean => Math.max(...pixel) > 70;
export const measured = ([r, g, b]: Pixel): boolean => g > r + 45 && b > r + 35 && g > b;
export const generated = ([r, g, b]: Pixel): boolean => b > g + 50 && r > g + 25;
export const anchor = ([r, g, b]: Pixel): boolean => r > 225 && Math.abs(g - 127) < 10 && b < 45;
export const helper = ([r, g, b]: Pixel): boolean => r < 70 && Math.abs(g - 143) < 15 && b > 215;

/** The sRGB colours of the painted project. */
export const PAINT = {
  topLeft: [200, 100, 50],
  topRight: [60, 160, 90],
  bottomLeft: [70, 90, 190],
  farWall: [255, 255, 0],
  nearWall: [255, 0, 255],
  point: [0, 255, 255],
};
/** A surface that faces up is lit so that it shows its own colour. */
export const shows =
  (colour: number[]) =>
  (pixel: Pixel): boolean =>
    pixel.every((value, k) => Math.abs(value - colour[k]) < 10);
/** For colours of full and empty channels, under any light. */
export const tinted =
  (colour: number[]) =>
  (pixel: Pixel): boolean =>
    pixel.every((value, k) => (colour[k] ? value > 100 : value < 45));

/** The project whose splats and mesh cross. Its lens is off centre, with pixels that are not square. */
export const CROSSED = {
  frames: 400,
  lens: { width: 160, height: 120, fx: 200, fy: 160, cx: 70, cy: 66 },
  photo: [255, 255, 0],
  ramp: [200, 60, 40],
  splatPlank: [50, 170, 80],
  meshPlank: [60, 80, 200],
};
