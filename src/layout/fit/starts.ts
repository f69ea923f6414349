import { greatest, median, range } from "d3-array";
import { type Box, boundsOf, boxCentre, boxSize } from "../../geometry/box.ts";
import type { Random } from "../../geometry/random.ts";
import { squareFrame } from "../../geometry/square-frame.ts";
import { mat4, type Quat, quat, transformPoints, type Vec3, vec3 } from "../../geometry/transform.ts";
import { type Body, meanScale, type Pose } from "./body.ts";

export const UP: Vec3 = [0, 1, 0];
const AXES = [1, -1].flatMap((sign) => range(3).map((axis) => [0, 0, 0].with(axis, sign)));
/** Metres in a metre, a decimetre, an inch, a centimetre and a millimetre. */
const UNITS = [1, 0.1, 0.0254, 0.01, 0.001];
/** A body may be this many times the size of what was measured of it. */
const MAX_HIDDEN_FACTOR = 6;
/** Thinner sides of a box, as a share of its longest, say little of its scale. */
const THIN_SHARE = 0.25;
const [TURNS, DRAWS] = [16, 56];

/** Whether it came near its measured points and at about their size, so that its orientation means something. */
export function isRoughlyPlaced({ given, evidence: { box, radius } }: Body): boolean {
  const size = meanScale(given);
  return (
    size > radius / 2 &&
    size < radius * MAX_HIDDEN_FACTOR &&
    vec3.distance(given.translation, boxCentre(box)) < 2 * (size + radius)
  );
}

/** The axes of the body that may point up, likeliest first: as it was given, and its file's +Y and +Z. */
export function likelyUps(body: Body): Vec3[] {
  const asGiven = vec3.transformQuat(UP, quat.conjugate(body.given.rotation));
  const inFile = [UP, [0, 0, 1]].map((up) => vec3.transformQuat(up, quat.conjugate(body.axes)));
  return [...new Set((isRoughlyPlaced(body) ? [asGiven, ...inFile] : [...inFile, asGiven]).map(nearestAxis))];
}

export function nearestAxis(direction: Vec3): Vec3 {
  return greatest(AXES, (axis) => vec3.dot(axis, direction)) as Vec3;
}

/** Quarter turns of the likely orientations, each sized and set on the measured points in two ways. */
export function firstStarts(body: Body): Pose[] {
  const square = squareTurn(body);
  const ups = likelyUps(body);
  const quarters = range(4).map((i) => (i * Math.PI) / 2);
  const isPlaced = isRoughlyPlaced(body);
  const turned = isPlaced
    ? quarters.map((turn) => quat.multiply(turnAboutUp(turn), body.given.rotation))
    : [];
  const upright = ups
    .slice(0, isPlaced ? 1 : 3)
    .flatMap((up) => range(8).map((i) => standing(up, square + (i * Math.PI) / 4)));
  const seated = [...turned, ...upright].flatMap((rotation) => seatings(body, rotation));
  return [...turned.map((rotation) => ({ ...body.given, rotation })), ...seated];
}

/** The best pose so far, turned about up, as a nearly round body needs; the body on each of its sides; and a draw of others. */
export function furtherStarts(body: Body, best: Pose, random: Random): Pose[] {
  const square = squareTurn(body);
  const ups = likelyUps(body);
  const phase = random.next();
  const turned = range(TURNS).map((i) => ({
    ...best,
    rotation: quat.multiply(turnAboutUp((2 * Math.PI * (i + phase)) / TURNS), best.rotation),
  }));
  const drawn = range(DRAWS).map((i) => {
    const up = random.pick(ups.slice(0, i % 2 ? 1 : 3));
    const rotation = standing(
      up,
      square + (random.chance(0.5) ? random.integer(0, 3) : random.between(0, 4)) * (Math.PI / 2),
    );
    const seen = seenBox(body, rotation);
    const scale = random.chance(0.5)
      ? random.pick(likelyScales(body, seen))
      : coveringScale(body, seen) * 2 ** random.between(-0.3, 1);
    return setOn(
      body,
      rotation,
      seen,
      scale,
      range(3).map(() => random.pick([0, 0.5, 1])),
    );
  });
  const tumbled = AXES.flatMap((up) =>
    range(4).map((i) => random.pick(seatings(body, standing(up, square + (i * Math.PI) / 2)))),
  );
  return [...turned, ...tumbled, ...drawn];
}

/** The paper's BP: the body keeps its orientation, and takes the centre and size of the box of the measured points. */
export function backProjected(body: Body): Pose {
  const { rotation } = body.given;
  const seen = seenBox(body, rotation);
  return setOn(
    body,
    rotation,
    seen,
    vec3.length(boxSize(seen)) / vec3.length(boxSize(body.box)),
    [0.5, 0.5, 0.5],
  );
}

/** What is hidden lies away from the cameras, or else on both sides. */
function seatings(body: Body, rotation: Quat): Pose[] {
  const seen = seenBox(body, rotation);
  const eye = vec3.transformQuat(body.evidence.eye, quat.conjugate(rotation));
  const facing = eye.map((along, axis) => (along < seen.min[axis] ? 0 : along > seen.max[axis] ? 1 : 0.5));
  return likelyScales(body, seen).map((scale) => setOn(body, rotation, seen, scale, facing));
}

function standing(up: Vec3, turn: number): Quat {
  // wgpu-matrix's `rotationTo` gives NaN for opposite vectors.
  return quat.multiply(turnAboutUp(turn), up[1] < 0 ? [1, 0, 0, 0] : quat.rotationTo(up, UP));
}

function turnAboutUp(angle: number): Quat {
  return quat.fromAxisAngle(UP, angle);
}

/** The box of the measured points, along the turned body's axes. */
function seenBox({ evidence }: Body, rotation: Quat): Box {
  return boundsOf(transformPoints(evidence.points, mat4.fromQuat(quat.conjugate(rotation))));
}

/** The turn about up that is square to the faces among the measured points. */
function squareTurn({ evidence }: Body): number {
  const [x, , z] = mat4.getAxis(squareFrame(evidence.points), 0);
  return Math.atan2(-z, x);
}

function sizeRatios({ box }: Body, seen: Box): number[] {
  const [own, wanted] = [boxSize(box), boxSize(seen)];
  return range(3).flatMap((axis) =>
    own[axis] >= THIN_SHARE * Math.max(...own) ? wanted[axis] / own[axis] : [],
  );
}

function coveringScale(body: Body, seen: Box): number {
  return Math.max(...sizeRatios(body, seen), body.evidence.tolerance);
}

/** The scale that just covers the points; and its own in whichever unit is plausible, or else that of its middle side. */
function likelyScales(body: Body, seen: Box): number[] {
  const covering = coveringScale(body, seen);
  const inUnit = UNITS.map((unit) => unit * meanScale(body.given)).find(
    (scale) => scale > covering * 0.7 && scale < covering * MAX_HIDDEN_FACTOR,
  );
  return [covering, inUnit ?? Math.max(median(sizeRatios(body, seen)) ?? 0, covering / 2)];
}

/** Along each axis, `flush` runs from 0, where the two boxes' low sides meet, to 1, where their high ones do. */
function setOn({ box }: Body, rotation: Quat, seen: Box, scale: number, flush: number[]): Pose {
  const along = flush.map(
    (share, axis) =>
      (1 - share) * (seen.min[axis] - scale * box.min[axis]) +
      share * (seen.max[axis] - scale * box.max[axis]),
  );
  return { rotation, scale: [scale, scale, scale], translation: vec3.transformQuat(along, rotation) };
}
