import { type Mesh, mergeMeshes } from "../../geometry/mesh.ts";
import { tinted } from "../finishes.ts";
import { type Color, disc, placed, reclined, rod, SIDES, slots, turned } from "../parts.ts";
import { PAINT } from "./palette.ts";
import { pillow, taperedLegs, upholstered } from "./shapes.ts";

/** With one seat it is an armchair. A pillow of each colour leans in its corners. */
export function settee(seats: number, fabric: Color, pillows: Color[]): Mesh {
  const [inside, depth, arm, lift] = [seats * 0.6, 0.86, 0.15, 0.15];
  const lighter = tinted(fabric, 1.08);
  const leaning = (mesh: Mesh): Mesh => reclined(mesh, [0, 0.45, -0.2], 0.2);
  return mergeMeshes([
    taperedLegs([inside + 0.16, lift + 0.02, depth - 0.14], 0.06, PAINT.teak),
    upholstered([inside + 0.1, 0.17, depth - 0.04], [0, lift, 0], 0.03, fabric),
    upholstered([inside + 0.1, 0.6, 0.16], [0, lift, 0.08 - depth / 2], 0.06, fabric),
    ...SIDES.map((side) =>
      upholstered([arm, 0.46, depth], [(side * (inside + arm)) / 2, lift, 0], 0.065, fabric),
    ),
    ...slots(seats, inside).flatMap((x) => [
      upholstered([0.595, 0.16, 0.68], [x, 0.3, 0.11], 0.055, lighter),
      leaning(upholstered([0.59, 0.44, 0.18], [x, 0.43, -0.18], 0.075, lighter)),
    ]),
    ...pillows.map((color, i) => {
      const side = SIDES[i % 2];
      const x = side * (inside / 2 - 0.28 - 0.34 * Math.floor(i / 2));
      const size = 0.42 - 0.07 * Math.floor(i / 2);
      const tipped = reclined(pillow([size, size, 0.17], [0, 0, 0], color), [0, 0, 0], 0.36);
      return placed(tipped, [x, 0.45, 0.05 + 0.03 * i], seats > 1 ? -0.2 * side : 0);
    }),
  ]);
}

export function pouffe(color: Color): Mesh {
  const profile = Array.from({ length: 13 }, (_, i) => {
    const angle = (i / 12 - 0.5) * Math.PI;
    return [0.17 + 0.11 * Math.cos(angle), 0.18 + 0.18 * Math.sin(angle)];
  });
  return turned(profile, [0, 0, 0], color);
}

export function diningChair(fabric: Color): Mesh {
  const wood = { thickness: 0.042, color: PAINT.teak };
  return mergeMeshes([
    taperedLegs([0.44, 0.42, 0.44], 0.052, PAINT.teak),
    upholstered([0.46, 0.08, 0.46], [0, 0.4, 0], 0.035, fabric),
    ...SIDES.map((side) => rod([side * 0.17, 0.42, -0.19], [side * 0.17, 0.76, -0.25], wood)),
    reclined(upholstered([0.46, 0.24, 0.065], [0, 0.62, -0.2], 0.03, fabric), [0, 0.62, -0.2], 0.17),
  ]);
}

export function deskChair(fabric: Color): Mesh {
  const steel = { thickness: 0.045, color: PAINT.charcoal };
  return mergeMeshes([
    ...slots(5, 2 * Math.PI).map((turn) => placed(rod([0, 0.025, 0.3], [0, 0.1, 0], steel), [0, 0, 0], turn)),
    disc(0.035, 0.36, [0, 0.07, 0], PAINT.charcoal),
    upholstered([0.52, 0.1, 0.5], [0, 0.41, 0], 0.045, fabric),
    reclined(upholstered([0.5, 0.52, 0.09], [0, 0.46, -0.22], 0.044, fabric), [0, 0.46, -0.22], 0.14),
    ...SIDES.map((side) => upholstered([0.06, 0.22, 0.36], [side * 0.27, 0.44, -0.06], 0.029, fabric)),
  ]);
}

export function bench(fabric: Color): Mesh {
  return mergeMeshes([
    taperedLegs([1.05, 0.32, 0.32], 0.055, PAINT.teak),
    upholstered([1.2, 0.14, 0.4], [0, 0.3, 0], 0.05, fabric),
  ]);
}

export function doubleBed(headboard: Color, duvet: Color, blanket: Color): Mesh {
  const propped = (size: number[], x: number, z: number, color: Color): Mesh =>
    placed(reclined(pillow(size, [0, 0, 0], color), [0, 0, 0], 0.62), [x, 0.53, z]);
  return mergeMeshes([
    taperedLegs([1.5, 0.16, 1.9], 0.07, PAINT.teak),
    upholstered([1.7, 0.18, 2.08], [0, 0.14, 0], 0.03, PAINT.oak),
    ...slots(5, 1.8).map((x) => upholstered([0.37, 1, 0.12], [x, 0.14, -1.04], 0.05, headboard)),
    upholstered([1.58, 0.24, 1.98], [0, 0.3, 0], 0.07, PAINT.chalk),
    upholstered([1.68, 0.27, 1.42], [0, 0.31, 0.32], 0.1, duvet),
    upholstered([1.7, 0.27, 0.28], [0, 0.335, -0.3], 0.1, PAINT.chalk),
    upholstered([1.73, 0.34, 0.55], [0, 0.26, 0.62], 0.11, blanket),
    ...SIDES.map((side) => propped([0.66, 0.42, 0.2], side * 0.39, -0.7, PAINT.chalk)),
    propped([0.44, 0.3, 0.15], 0, -0.53, blanket),
  ]);
}
