import { boundsOf, boxSize } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";

/**
 * A relative of a centred, grounded shape: each axis is stretched, and more in some parts than in others, which
 * gives longer legs or a thicker top. Mirror symmetry stays, and so do faces that are square to the axes.
 */
export function reproportion(mesh: Mesh, random: Random): Mesh {
  const size = boxSize(boundsOf(mesh.positions));
  const stretch = size.map(() => Math.exp(random.normal() * 0.13));
  // A round thing stays round.
  const isRound = Math.abs(size[0] - size[2]) < 0.02 * size[0];
  if (isRound) stretch[2] = stretch[0];
  const bulge = size.map((_, axis) => (isRound && axis !== 1 ? 0 : random.between(-0.35, 0.35)));
  const waves = size.map((side, axis) => (Math.PI * (axis === 1 ? random.integer(1, 2) : 2)) / (side || 1));
  const positions = mesh.positions.map((at, i) => {
    const axis = i % 3;
    return stretch[axis] * (at + (bulge[axis] * Math.sin(at * waves[axis])) / waves[axis]);
  });
  return { ...mesh, positions };
}
