import { range } from "d3-array";
import type { MeshBVH } from "three-mesh-bvh";
import { distanceToPlane } from "../../geometry/plane.ts";
import { quat, vec3 } from "../../geometry/transform.ts";
import { meanScale, scenePoint } from "./body.ts";
import { blocked, type Contact, overlaps, REACH, roomContacts, support } from "./contacts.ts";
import type { Fit, Phase } from "./descent.ts";
import { extentOf, type Neighbour } from "./neighbours.ts";
import { excessMisfit } from "./score.ts";
import { nearestAxis, UP } from "./starts.ts";

const ROOM_WEIGHT = 2;
/** The weight of a contact: for a shape that explains the depth to within its noise, and for one far from that. */
const [SOFT_CONTACT, FIRM_CONTACT] = [0.003, 30];
/** How many times as stiff as all of the measured depth a locked object is. */
const LOCK_STIFFNESS = 30;
const UNSEEN_SUPPORT_SHARE = 0.1;
/** The excess misfits between which a shape goes from the one to the other. */
const [EXACT_SHAPE, ROUGH_SHAPE] = [0.18, 0.35];
/** In radians: a body that leans by much more was not meant to be upright. */
const [UPRIGHT_WIDTH, UPRIGHT_WEIGHT] = [0.15, 1];
const [PROPORTION_WIDTH, PROPORTION_WEIGHT] = [0.5, 0.02];
/** Of a plane fitted to a wall. */
const SLACK_METRES = 0.003;

/** From 0, for the very shape that the frames show, to 1, for a likeness. */
export function roughness(fit: Fit): number {
  return Math.min(Math.max((excessMisfit(fit) - EXACT_SHAPE) / (ROUGH_SHAPE - EXACT_SHAPE), 0), 1);
}

/** For a search: the floor and the walls hide what passes them, so nothing else would keep a body out. */
export function inRoom(fit: Fit): void {
  const { tolerance } = fit.body.evidence;
  for (const contact of roomContacts(fit))
    addGap("penetration", fit, contact, [-tolerance, Infinity], REACH * meanScale(fit.pose), ROOM_WEIGHT);
  inProportion(fit);
}

/** An axis that no frame measures keeps to the scale of the others. */
function inProportion({ pose, equations }: Fit): void {
  if (pose.scale.every((along) => along === pose.scale[0])) return;
  for (const axis of range(3)) {
    const grow = range(3).map((k) => Number(k === axis) - 1 / 3);
    const residual = Math.log(pose.scale[axis] / meanScale(pose));
    equations.add("proportion", [0, 0, 0, 0, 0, 0, ...grow], residual, PROPORTION_WIDTH, PROPORTION_WEIGHT);
  }
}

/** Support, no penetration, and standing upright. Measured depth overrules them as far as the shape agrees with it. */
export function amongNeighbours(
  placed: readonly Fit[],
  trees: ReadonlyMap<number, MeshBVH>,
  held: readonly Neighbour[],
): Phase["addPriors"] {
  const firmness = new Map(placed.map((fit) => [fit.body, roughness(fit)]));
  const neighbours = new Map(
    placed.map(({ body, pose }): [typeof body, Neighbour] => [
      body,
      { body, pose, extent: extentOf(body), tree: trees.get(body.index) as MeshBVH },
    ]),
  );
  const others = [...neighbours.values(), ...held];
  return (fit, all) => {
    for (const { body, pose } of all.toReversed()) (neighbours.get(body) as Neighbour).pose = pose;
    const firm = firmness.get(fit.body) ?? 0;
    const width = REACH * meanScale(fit.pose);
    const weight = SOFT_CONTACT + firm * FIRM_CONTACT;
    const apart = [...roomContacts(fit), ...(firm > 0 ? overlaps(fit, others) : [])];
    for (const contact of apart)
      addGap("penetration", fit, contact, [-SLACK_METRES, Infinity], width, weight);
    const blocks = blocked(fit, trees.get(fit.body.index) as MeshBVH, held);
    const hard = (LOCK_STIFFNESS * (width / fit.width) ** 2) / blocks.length;
    for (const contact of blocks) addGap("penetration", fit, contact, [-SLACK_METRES, Infinity], width, hard);
    const foot = support(fit, others);
    if (foot) addSupport(fit, foot, weight);
    addUpright(fit, firm * UPRIGHT_WEIGHT);
    inProportion(fit);
  };
}

/** Where the frames show the object come down to its support, any shape must reach as far. If not, it may hang above the floor. */
function addSupport(fit: Fit, foot: Contact, weight: number): void {
  const { box, noise, tolerance } = fit.body.evidence;
  const reach = REACH * meanScale(fit.pose);
  const seenGap = distanceToPlane(foot.plane, fit.pose.translation.with(1, box.min[1]));
  const isSeenToRest = seenGap < 2 * tolerance;
  const mayHang = !isSeenToRest && fit.body.planes.includes(foot.plane);
  addGap("support", fit, foot, [0, 0], reach, mayHang ? weight * UNSEEN_SUPPORT_SHARE : weight);
  if (isSeenToRest)
    addGap("support", fit, foot, [-Infinity, Math.max(seenGap, 0) + 2 * noise], 3 * reach, 9 * FIRM_CONTACT);
}

/** Draws a contact's gap into a range. */
function addGap(
  term: string,
  { pose, equations }: Fit,
  { point, plane }: Contact,
  [least, most]: number[],
  width: number,
  weight: number,
): void {
  const gap = distanceToPlane(plane, scenePoint(pose, point));
  if (gap > least && gap < most) return;
  const normal = vec3.transformQuat(plane.normal, quat.conjugate(pose.rotation));
  equations.addDistance(
    term,
    vec3.multiply(point, pose.scale),
    normal,
    gap - (gap > least ? most : least),
    width,
    weight,
  );
}

/** Draws the natural axis that is nearest to up toward it. */
function addUpright({ pose, equations }: Fit, weight: number): void {
  const up = vec3.transformQuat(UP, quat.conjugate(pose.rotation));
  const upright = nearestAxis(up);
  const lean = vec3.cross(up, upright);
  for (const axis of range(3).filter((k) => upright[k] === 0))
    equations.add(
      "upright",
      [0, 0, 0, ...[0, 0, 0].with(axis, 1), 0, 0, 0],
      lean[axis],
      UPRIGHT_WIDTH,
      weight,
    );
}
