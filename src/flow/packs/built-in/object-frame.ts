import { type Box, boundsOf, boxCentre, boxSize, boxUnion } from "../../../geometry/box.ts";
import { type Camera, cameraPosition, maySee } from "../../../geometry/camera.ts";
import { distanceToPlane } from "../../../geometry/plane.ts";
import { squareFrame } from "../../../geometry/square-frame.ts";
import { type Mat4, mat4, transformPoints, vec3 } from "../../../geometry/transform.ts";
import { cube, type Grid, gridOver } from "../../../volume/grid.ts";
import { type Subject, sightingsOf } from "../../subject.ts";

/** Voxels across the evidence and the fine shape, the coarse shape, and stage 1's latent. */
export const [FINE, COARSE, LATENT] = [64, 32, 16];

/** An upright frame that is square to the object, and two boxes in it. */
export interface ObjectFrame {
  worldFromObject: Mat4;
  /** Around the measured points. */
  observed: Box;
  /** With room for what may be hidden. */
  search: Box;
}

/** How far the object may go on past a side that no camera saw, as a share of its longest side. */
const HIDDEN_REACH = 0.7;
/** A camera sees a side when it is this far beyond it, as a share of its distance from it. */
const FACING_SHARE = 0.25;
/** It must also see this far past that side, as a share of the longest, or the image's border may be what ends it. */
const MARGIN_SHARE = 0.08;
/** The empty rim of a grid, as shares of the box's own side and of its longest. */
const [RIM_OF_SIDE, RIM_OF_LONGEST] = [0.04, 0.03];
const MIN_SIZE_METRES = 0.02;

export function findObjectFrame(subject: Subject): ObjectFrame {
  const worldFromObject = squareFrame(subject.points);
  const sightings = sightingsOf(subject, "all frames");
  const observed = sightings
    .map(({ points, thereFromHere }) =>
      boundsOf(transformPoints(points, mat4.inverse(mat4.multiply(thereFromHere, worldFromObject)))),
    )
    .reduce(boxUnion);
  const cameras = sightings.flatMap(({ views, thereFromHere }) =>
    views.map(({ frame }): Camera => {
      const camera = subject.stack.cameras[frame];
      return {
        ...camera,
        worldFromCamera: mat4.multiply(mat4.inverse(thereFromHere), camera.worldFromCamera),
      };
    }),
  );
  const longest = Math.max(...boxSize(observed));

  const hiddenDepth = (axis: number, sign: number, face: number): number => {
    const start = vec3.transformMat4(boxCentre(observed).with(axis, face), worldFromObject);
    const direction = vec3.scale(mat4.getAxis(worldFromObject, axis), sign);
    const justBeyond = vec3.addScaled(start, direction, longest * MARGIN_SHARE);
    const seesThatItEnds = (camera: Camera): boolean => {
      const toEye = vec3.subtract(cameraPosition(camera), start);
      return (
        vec3.dot(toEye, direction) > FACING_SHARE * vec3.length(toEye) &&
        maySee(camera, Float32Array.from(justBeyond))
      );
    };
    if (cameras.some(seesThatItEnds)) return 0;
    const toPlanes = subject.planes.map((plane) => {
      const approach = -vec3.dot(plane.normal, direction);
      return approach > 0.5 ? Math.max(0, distanceToPlane(plane, start) / approach) : Infinity;
    });
    return Math.min(HIDDEN_REACH * longest, ...toPlanes);
  };
  const search = {
    min: observed.min.map((face, axis) => face - hiddenDepth(axis, -1, face)),
    max: observed.max.map((face, axis) => face + hiddenDepth(axis, 1, face)),
  };
  return { worldFromObject, observed, search };
}

/** The pack's grid around a box in the object's frame. */
export function gridAround(box: Box, { worldFromObject }: ObjectFrame): Grid {
  const size = boxSize(box);
  const rim = size.map((side) => side * RIM_OF_SIDE + Math.max(...size, MIN_SIZE_METRES) * RIM_OF_LONGEST);
  return gridOver(
    { min: vec3.subtract(box.min, rim), max: vec3.add(box.max, rim) },
    cube(FINE),
    worldFromObject,
  );
}
