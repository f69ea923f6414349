import surfaceWgsl from "#shaders/structure/shell-surface.wgsl?raw";
import { structPacker } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { Shell } from "./find-shell.ts";

/** In metres, in a room. */
const WALL_THICKNESS = 0.1;
const WALL_OVERHANG = 0.15;
const ENDLESS = { along: [0, 0, 0], span: [-1, 1], thickness: 1e6 };

const pack = structPacker(surfaceWgsl, "Surface");

/** The floor, the walls and the ceiling, as `shell-surface.wgsl` reads them. */
export function uploadShell(
  scope: Scope,
  { floor, walls }: Shell,
  scale: number,
): { surfaces: GPUBuffer; surfaceCount: number } {
  const surfaces = [
    ...(floor ? [{ ...floor, ...ENDLESS }] : []),
    ...walls.map(({ normal, offset, along, from, to, bounding }) => {
      const span = [from - WALL_OVERHANG * scale, to + WALL_OVERHANG * scale];
      return { normal, offset, ...(bounding ? ENDLESS : { along, span, thickness: WALL_THICKNESS * scale }) };
    }),
  ];
  // A binding must hold at least one.
  return { surfaces: scope.upload(pack([...surfaces, {}])), surfaceCount: surfaces.length };
}
