import type { Pixel } from "./studio.ts";

// What the viewport's colours come to on screen, under any of its lighting, on the dark theme.
export const lit = (pixel: Pixel): boolean => Math.max(...pixel) > 70;
export const measured = ([r, g, b]: Pixel): boolean => g > r + 45 && b > r + 35 && g > b;
export const generated = ([r, g, b]: Pixel): boolean => b > g + 50 && r > g + 25;
export const anchor = ([r, g, b]: Pixel): boolean => r > 225 && Math.abs(g - 127) < 10 && b < 45;
export const helper = ([r, g, b]: Pixel): boolean => r < 70 && Math.abs(g - 143) < 15 && b > 215;
