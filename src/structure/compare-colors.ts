import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Piece } from "./piece-shape.ts";

/** Keeps the noise of dark pixels from counting as a hue. */
const BLACK = 0.08;
/** Light and shade change one material's brightness far more than its hue. Both are logarithms of ratios. */
const [HUE_SPREAD, BRIGHTNESS_SPREAD] = [0.11, 0.55];

/** Coordinates in which one material stays within about 1 of itself. */
export function materialOf([red, green, blue]: Vec3): Vec3 {
  const [r, g, b] = [red, green, blue].map((value) => Math.log(value + BLACK));
  return [(r - g) / HUE_SPREAD, (b - g) / HUE_SPREAD, (r + g + b) / 3 / BRIGHTNESS_SPREAD];
}

export function meanMaterial(piece: Piece): Vec3 {
  const total = piece.reduce((sum, { color }) => vec3.add(sum, color, sum), [0, 0, 0] as Vec3);
  return materialOf(vec3.divScalar(total, piece.length));
}

/** From 1 for the same material to 0. */
export function likeness(a: Vec3, b: Vec3): number {
  return Math.exp(-vec3.distanceSq(a, b));
}
