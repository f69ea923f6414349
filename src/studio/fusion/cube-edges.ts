import { range } from "d3-array";

/** Pairs of corners, numbered as `boxCorners` has them. */
export const CUBE_EDGES = range(8).flatMap((corner) =>
  [1, 2, 4].filter((axis) => !(corner & axis)).map((axis) => [corner, corner | axis]),
);
