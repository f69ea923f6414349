import { greatest, least, range, sum } from "d3-array";
import { distanceToPlane } from "../../geometry/plane.ts";
import { spread } from "../../geometry/spread.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Segment } from "./find-segments.ts";
import { OBSERVED, OPEN } from "./footprint.ts";
import { type Lattice, measuredToward } from "./lattice.ts";
import type { PlaneNode } from "./plane-node.ts";

interface Gate {
  cosine: number;
  /** In a room's metres. A rougher measurement widens it to its own tolerance. */
  distance: number;
}

/** Planes that agree this well may be distant fragments of one surface. */
const STRICT: Gate = { cosine: Math.cos((5 * Math.PI) / 180), distance: 0.02 };
/** Planes that agree only this well must overlap. */
const LOOSE: Gate = { cosine: Math.cos((12 * Math.PI) / 180), distance: 0.05 };
const MIN_OVERLAP = 0.2;
const PROBES = 200;
const LINE_PROBES = 24;

/** The nodes that a segment is part of, largest first. If there are several, it has shown them to be one surface. */
export function associate(segment: Segment, nodes: readonly PlaneNode[], lattice: Lattice): PlaneNode[] {
  const probes = spread(segment.points, PROBES);
  const similar = nodes.filter((node) => passes(LOOSE, node, segment));
  const touched = similar.filter((node) => {
    const hits = sum(probes, ({ position }) => Number(node.footprint.stateAt(position) >= OBSERVED));
    const shared = (segment.area * hits) / probes.length;
    return shared > (passes(STRICT, node, segment) ? 0 : MIN_OVERLAP * Math.min(node.area, segment.area));
  });
  const closest = least(
    touched,
    (node) => misfit(node, segment) / Math.sqrt(Math.min(node.area, segment.area)),
  );
  if (closest) {
    const same = touched.filter(
      (node) => node === closest || misfit(node, closest) < limit(STRICT, node, closest),
    );
    return same.sort((a, b) => b.area - a.area);
  }
  const continued = similar.filter(
    (node) => passes(STRICT, node, segment) && continues(node, segment, lattice),
  );
  const largest = greatest(continued, (node) => node.area);
  return largest ? [largest] : [];
}

function passes(gate: Gate, node: PlaneNode, other: Segment): boolean {
  return vec3.dot(node.normal, other.normal) > gate.cosine && misfit(node, other) < limit(gate, node, other);
}

function limit(gate: Gate, node: PlaneNode, other: Segment | PlaneNode): number {
  return Math.max(gate.distance * node.scale, node.tolerance, other.tolerance);
}

/** How far the smaller one's centroid is from the larger one's plane, which is the better known. */
function misfit(node: PlaneNode, other: Segment | PlaneNode): number {
  return Math.abs(
    node.area > other.area
      ? distanceToPlane(node, other.moments.mean)
      : distanceToPlane(other, node.moments.mean),
  );
}

/**
 * The relaxed gate, which grows with the surface so that a wall reaches further than a seat, and the
 * depth-discontinuity test: no frame has seen through the plane between the two.
 */
function continues(node: PlaneNode, segment: Segment, lattice: Lattice): boolean {
  const from = node.footprint.nearestObserved(
    segment.moments.mean,
    Math.sqrt(node.area) + Math.sqrt(segment.area),
  );
  if (!from) return false;
  const to = least(segment.points, ({ position }) => vec3.distanceSq(position, from))?.position as Vec3;
  const line = range(LINE_PROBES).map((i) => vec3.lerp(from, to, (i + 0.5) / LINE_PROBES));
  return (
    line.every((point) => node.footprint.stateAt(point) !== OPEN) &&
    measuredToward(lattice, line).every(
      ({ position, tolerance }) => distanceToPlane(segment, position) > -2 * tolerance,
    )
  );
}
