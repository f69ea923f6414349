import { quantile, range } from "d3-array";
import { type Box, boundsOf, boxSize, boxUnion } from "../../../geometry/box.ts";
import { spread } from "../../../geometry/spread.ts";
import { mat4, vec3 } from "../../../geometry/transform.ts";
import { GAUSSIAN_FLOATS } from "../../../splat/gaussians.ts";
import type { Live } from "../engine/messages.ts";

const [SAMPLES, STRAYS] = [4000, 0.02];
/** In metres. */
const ROOM_DIAGONAL = 8;

/** The map so far and its cameras. A real sensor scatters some depth far and wide, which is left out. */
export function mappedBox({ gaussians, trajectory }: Live): Box {
  const sample = spread(range(0, gaussians.length, GAUSSIAN_FLOATS), SAMPLES);
  const cameras = boundsOf(trajectory.flatMap((pose) => mat4.getTranslation(pose)));
  const [min, max] = [STRAYS, 1 - STRAYS].map((share) =>
    cameras.min.map(
      (otherwise, axis) => quantile(sample, share, (first) => gaussians[first + axis]) ?? otherwise,
    ),
  );
  return boxUnion({ min, max }, cameras);
}

/** What the markers' sizes, which suit a room, are multiplied by. */
export function markerScale(bounds: Box): number {
  return Math.min(1, vec3.length(boxSize(bounds)) / ROOM_DIAGONAL);
}
