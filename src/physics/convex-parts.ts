import { greatest, least, range, sort, sum } from "d3-array";
import { boxSize } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { type Air, AirFinder } from "./air.ts";
import { chooseCuts, costOf } from "./choose-cuts.ts";
import { areNear, cornersOf, type Hull, holds, hullOf, splitPolygons, thinnestWay } from "./hull.ts";
import { pointsOf } from "./points.ts";

export interface Fineness {
  /** The most that a part should stand off the surface, in metres. Small things get less. */
  tolerance: number;
  /** How many parts it may have: so many for each metre of its diagonal, up to a limit. */
  partsAMetre: number;
  mostParts: number;
  /** A part that is a sheet is made this thick. */
  thickness: number;
}

export const OBJECT_FINENESS: Fineness = {
  tolerance: 0.02,
  partsAMetre: 40,
  mostParts: 64,
  thickness: 0.005,
};

const [TOLERANCE_SHARE, MIN_TOLERANCE] = [0.012, 0.004];
const FEW_PARTS = 20;
/** A bridge's few points of air stand for many. */
const BRIDGE_WEIGHT = 10;
/** So many of the promising cuts are tried with true hulls. */
const TRIED_CUTS = 3;

interface Piece {
  polygons: Vec3[][];
  hull: Hull;
  air: Air[];
  /** The sum of its air's clearances. */
  concavity: number;
}

/**
 * Convex solids that together cover a mesh, and leave its hollows open. The piece whose hull holds the most air is cut
 * in two until none holds any; then neighbours are joined where that takes in none.
 *
 * @param turn The angle about the vertical to which the mesh is square.
 * @param neighbours Points on other things, which the parts should not take in.
 */
export function convexParts(
  mesh: Mesh,
  turn = 0,
  neighbours: readonly Vec3[] = [],
  { tolerance, partsAMetre, mostParts, thickness }: Fineness = OBJECT_FINENESS,
): Hull[] {
  if (mesh.indices.length === 0) return [];
  const points = pointsOf(mesh.positions);
  const triangles = range(0, mesh.indices.length, 3).map((i) =>
    [0, 1, 2].map((k) => points[mesh.indices[i + k]]),
  );
  const hull = thickHullOf(triangles, thickness);
  const size = vec3.length(boxSize(hull.box));
  const finder = new AirFinder(mesh, Math.min(Math.max(TOLERANCE_SHARE * size, MIN_TOLERANCE), tolerance));
  const air = [...finder.offSurface(hull), ...finder.atNeighbours(hull, neighbours)];
  const axes = [
    [Math.cos(turn), 0, -Math.sin(turn)],
    [0, 1, 0],
    [Math.sin(turn), 0, Math.cos(turn)],
  ];
  const pieceOf = (polygons: Vec3[][], around: Air[]): Piece => {
    const hull = thickHullOf(polygons, thickness);
    const air = around.filter(({ point }) => holds(hull, point));
    return { polygons, hull, air, concavity: sum(air, ({ clearance }) => clearance) };
  };

  const pieces = new Set<Piece>();
  const add = (piece: Piece): void => {
    const bridged = finder.onBridges(piece.hull);
    const concavity = piece.concavity + BRIDGE_WEIGHT * sum(bridged, ({ clearance }) => clearance);
    pieces.add({ ...piece, air: [...piece.air, ...bridged], concavity });
  };

  const random = new Random(0);
  add(pieceOf(triangles, air));
  while (pieces.size < Math.min(Math.max(partsAMetre * size, FEW_PARTS), mostParts)) {
    const worst = greatest(pieces, ({ concavity }) => concavity) as Piece;
    if (worst.concavity === 0) break;
    const tries = chooseCuts(worst.polygons, worst.air, axes, random)
      .slice(0, TRIED_CUTS)
      .map((plane) => splitPolygons(worst.polygons, plane))
      .filter((sides) => sides.every(({ length }) => length > 0))
      .map((sides) => sides.map((side) => pieceOf(side, worst.air)));
    const halves = least(tries, ([a, b]) => costOf(a.concavity, b.concavity));
    if (halves) pieces.delete(worst);
    else worst.concavity = 0;
    for (const half of halves ?? []) add(half);
  }
  return joined([...pieces], air, finder);
}

/** Simulators refuse a flat hull, and things pass through a thin one. A sheet with one side thickens behind it. */
function thickHullOf(polygons: Vec3[][], thickness: number): Hull {
  const hull = hullOf(cornersOf(polygons));
  const { normal, width } = thinnestWay(hull);
  if (width >= thickness) return hull;
  const areas = polygons.map(([a, b, c = a]) =>
    vec3.dot(normal, vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a))),
  );
  const facing = sum(areas) / (sum(areas, Math.abs) || 1);
  const moves = [1 - facing, -1 - facing].map((share) => (share * (thickness - width)) / 2);
  return hullOf(hull.points.flatMap((point) => moves.map((move) => vec3.addScaled(point, normal, move))));
}

/** Each part, from the smallest, joins the first neighbour with which it holds no more air than they do apart. */
function joined(pieces: Piece[], air: Air[], finder: AirFinder): Hull[] {
  const waiting = sort(pieces, ({ hull }) => hull.volume).map(({ hull }) => hull);
  const held = new Set(pieces.flatMap((piece) => piece.air));
  const free = air.filter((one) => !held.has(one));
  const done: Hull[] = [];
  for (let part = waiting.shift(); part; part = waiting.shift()) {
    const isTaken = waiting.some((other, i) => {
      if (!areNear(part.box, other.box, finder.tolerance)) return false;
      const both = hullOf([...part.points, ...other.points]);
      if (free.some(({ point }) => holds(both, point)) || finder.onBridges(both).length > 0) return false;
      waiting[i] = both;
      return true;
    });
    if (!isTaken) done.push(part);
  }
  return done;
}
