import { quantile } from "d3-array";
import type { Subject } from "../flow/subject.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { distanceToPlane } from "../geometry/plane.ts";
import { planesOf, type Room } from "../structure/room.ts";
import { marchingCubes } from "../volume/marching-cubes.ts";
import { dropScraps } from "./drop-scraps.ts";
import { fuseDepth, volumeOver } from "./fuse-depth.ts";
import { markSeen } from "./mark-seen.ts";
import { finestVoxel, pixelWidth, type Surface } from "./measured-surface.ts";
import { type Measurements, measureReliability } from "./measurements.ts";
import { withTriangles } from "./object-mesh.ts";

const MAX_VOXELS = 2e6;
/** The share of the points left outside at each end of each axis: the view through a door or a window. */
const OUTLYING_SHARE = 0.01;
const MARGIN_METRES = 0.15;

/** All that is no object, known by a sample of its points. */
export function roomSubject(stack: FrameStack, room: Room, points: Float32Array): Subject {
  const views = stack.cameras.map(({ width, height }, frame) => ({
    frame,
    corner: [0, 0],
    size: [width, height],
  }));
  return {
    id: 0,
    measuredShare: 1,
    stack,
    points,
    views,
    likenesses: [],
    planes: planesOf(room),
  };
}

/** The room's shell: an open mesh of what was measured, with the floor and the walls carried on behind the objects. */
export function roomSurface(subject: Subject, measurements: Measurements): Promise<Surface> {
  const { stack, points, planes } = subject;
  return stack.gpu.scoped(async (scope) => {
    const corner = (share: number, margin: number): number[] =>
      [0, 1, 2].map(
        (axis) =>
          (quantile(
            points.filter((_, i) => i % 3 === axis),
            share,
          ) ?? 0) + margin,
      );
    const box = {
      min: corner(OUTLYING_SHARE, -MARGIN_METRES),
      max: corner(1 - OUTLYING_SHARE, MARGIN_METRES),
    };
    const reliability = await measureReliability(stack, measurements, subject);
    const pixel = pixelWidth(subject);
    const voxel = Math.max(finestVoxel(box, MAX_VOXELS), 2 * pixel, reliability.noise);
    const volume = volumeOver(box, voxel, reliability);
    const distances = fuseDepth(scope, subject, measurements, volume, "room");
    const { mesh, behindAnObject } = await markSeen(
      scope,
      subject,
      await marchingCubes(scope, volume.grid, distances),
      volume.band,
    );

    const isKnown = mesh.measured.map((measured, vertex) => {
      if (measured || !behindAnObject[vertex]) return measured;
      const point = [...mesh.positions.subarray(vertex * 3, vertex * 3 + 3)];
      return Number(Math.abs(Math.min(...planes.map((plane) => distanceToPlane(plane, point)))) < voxel);
    });
    const { indices } = mesh;
    const known = indices.filter(
      (_, i) =>
        isKnown[indices[i - (i % 3)]] &&
        isKnown[indices[i - (i % 3) + 1]] &&
        isKnown[indices[i - (i % 3) + 2]],
    );
    return { mesh: dropScraps(withTriangles(mesh, known), "open"), voxel, band: volume.band, pixel };
  });
}
