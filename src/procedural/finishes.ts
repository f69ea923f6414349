import type { Random } from "../geometry/random.ts";
import type { Color } from "./parts.ts";

const FINISHES = {
  wood: [
    [196, 154, 108],
    [150, 103, 66],
    [104, 70, 48],
    [222, 196, 156],
    [232, 229, 222],
    [62, 56, 54],
  ],
  fabric: [
    [70, 118, 128],
    [204, 150, 62],
    [168, 84, 66],
    [120, 138, 104],
    [76, 88, 124],
    [206, 198, 184],
    [112, 112, 118],
  ],
  metal: [
    [52, 52, 56],
    [176, 180, 186],
    [190, 160, 96],
  ],
  glaze: [
    [236, 230, 218],
    [190, 108, 78],
    [84, 122, 164],
    [206, 72, 62],
    [226, 192, 88],
    [70, 74, 82],
  ],
  leaf: [
    [74, 124, 70],
    [104, 146, 76],
    [52, 100, 70],
  ],
};

/** A colour typical of a material, never quite the same twice. */
export function finish(material: keyof typeof FINISHES, random: Random): Color {
  return tinted(random.pick(FINISHES[material]), random.between(0.92, 1.08));
}

export function tinted(color: Color, brightness: number): Color {
  return color.map((channel) => Math.min(255, Math.round(channel * brightness)));
}
