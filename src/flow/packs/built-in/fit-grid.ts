import { type Box, boundsOf, boxCentre, boxUnion } from "../../../geometry/box.ts";
import { mat4, transformPoints, vec3 } from "../../../geometry/transform.ts";
import { cube, resampled, voxelAt } from "../../../volume/grid.ts";
import type { Subject } from "../../subject.ts";
import { Generation, type Model, type Placement } from "./generation.ts";
import { COARSE, gridAround, type ObjectFrame } from "./object-frame.ts";

/** An estimate below this is part of the object. It is above 0 because thin parts never reach 0 on the coarse grid. */
const PRESENT = 0.25;

/** Places the object: estimates its shape in the wide search box, and fits the grid to that. */
export async function fitGrid(model: Model, subject: Subject, frame: ObjectFrame): Promise<Placement> {
  const grid = gridAround(frame.search, frame);
  const estimate = await model.runtime.gpu.scoped(async (scope) => {
    const search = new Generation(scope, model, subject, { ...frame, grid, fitted: false });
    return (await (await search.encode("all frames")).estimate.getData()) as Float32Array;
  });
  const centres = [...estimate.keys()]
    .filter((index) => estimate[index] < PRESENT)
    .flatMap((index) => vec3.add(voxelAt(cube(COARSE), index), cube(0.5)));
  const objectFromCoarse = mat4.multiply(
    mat4.inverse(frame.worldFromObject),
    resampled(grid, cube(COARSE)).worldFromGrid,
  );
  const { min, max } = boundsOf(transformPoints(Float32Array.from(centres), objectFromCoarse));
  // The surface lies a little past the last voxel's centre.
  const beyond = vec3.scale(mat4.getScaling(objectFromCoarse), 0.3);
  const estimated: Box = { min: vec3.subtract(min, beyond), max: vec3.add(max, beyond) };
  const extent = boxUnion(frame.observed, {
    min: vec3.max(estimated.min, frame.search.min),
    max: vec3.min(estimated.max, frame.search.max),
  });
  return {
    grid: gridAround(extent, frame),
    fitted: true,
    worldFromObject: mat4.translate(frame.worldFromObject, boxCentre(extent).with(1, extent.min[1])),
  };
}
