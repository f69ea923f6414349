import { mean, quantile, sum } from "d3-array";
import { type Piece, shareOf } from "./piece-shape.ts";

/** In steradians: a square of 8 degrees, which is 75 pixels in a Kinect's frame. */
const MIN_APPARENT_SIZE = 0.02;
/** A smaller thing will do if enough frames agree on it: its size, times their number, has to be this. */
const MIN_AGREED_SIZE = 0.025;
/** A tenth of an object has to be seen from within this share of the reach. */
const CLOSE_LOOK = 0.7;
/** What is mostly seen at the pictures' borders is a corner of something that nobody looked at. */
const MAX_BORDER_SHARE = 0.5;

/** The things that the frames show well enough to be objects, best seen first. `reach` is in metres. */
export function rankThings(
  things: readonly Piece[],
  voxelSize: number,
  reach: number,
  frameCount: number,
): Piece[] {
  return things
    .map((thing) => ({
      thing,
      size: sum(thing, (voxel) => (voxel.goodSightings ? (voxelSize / voxel.nearest) ** 2 : 0)),
      sightings: mean(thing, (voxel) => voxel.goodSightings) ?? 0,
    }))
    .filter(
      ({ thing, size, sightings }) =>
        (size >= MIN_APPARENT_SIZE || size * sightings >= MIN_AGREED_SIZE) &&
        sightings >= Math.min(1, frameCount / 4) &&
        shareOf(thing, (voxel) => !voxel.goodSightings) < MAX_BORDER_SHARE &&
        (quantile(thing, 0.1, (voxel) => voxel.nearest) ?? 0) < CLOSE_LOOK * reach,
    )
    .sort((a, b) => b.size - a.size)
    .map(({ thing }) => thing);
}
