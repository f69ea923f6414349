import type { FrameStack } from "../../frames/frame-stack.ts";
import type { Plane } from "../../geometry/plane.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import type { SceneSize } from "../sample-surfels.ts";
import { associate } from "./associate.ts";
import { findSegments } from "./find-segments.ts";
import { fitLattice } from "./lattice.ts";
import { type Cell, type FootprintMeasures, measureFootprint } from "./measure-footprint.ts";
import { PlaneNode } from "./plane-node.ts";
import { qualityOf, type Signals, signalsOf } from "./quality.ts";
import { type Anomalies, relatePlanes } from "./relate-planes.ts";
import { traceFootprints } from "./trace-footprints.ts";

export interface AssessedPlane extends Plane {
  /** Stays the same from one assessment to the next. */
  id: number;
  centroid: Vec3;
  /** Square metres observed. */
  area: number;
  /** Of its bounding rectangle, anticlockwise from the front. */
  corners: Vec3[];
  /** Up to 16 observed points, spread over it. */
  samples: Vec3[];
  structural: boolean;
  quality: number;
  signals: Signals;
  anomalies: Anomalies;
  /** The anomalies' product. */
  anomaly: number;
  /** Eq. 10: (1 - quality) * anomaly. */
  deficit: number;
  /** The share of its interior that is still to be seen. */
  gapRatio: number;
  /** Points on it that no frame has seen, about 25 cm apart. */
  gaps: Vec3[];
}

export interface AssessedGraph {
  /** Largest first. */
  planes: AssessedPlane[];
  /** The minimum spanning tree's edges, as indices into `planes`. */
  tree: [number, number][];
}

const ROOM: SceneSize = { scale: 1, reach: 6 };
/** In a room's square metres. */
const [MIN_AREA, MIN_HUB_AREA, STRUCTURAL_AREA] = [0.02, 1.5, 2.5];
const [HUB_DEGREE, HUB_BETWEENNESS, STRUCTURAL_POINTS] = [5, 0.25, 200];

/** ActiveStructure's plane scene graph. It works in any world frame, and keeps nothing on the GPU between calls. */
export class PlaneGraph {
  #nodes: PlaneNode[] = [];
  #lastId = 0;
  readonly #measured = new WeakMap<PlaneNode, FootprintMeasures & { version: number }>();

  constructor(readonly size: SceneSize = ROOM) {}

  /** Merges a frame's flat parts into the graph. Await one call before the next. */
  async observe(stack: FrameStack, frame: number): Promise<void> {
    const lattice = await fitLattice(stack, frame, this.size);
    const segments = findSegments(lattice);
    let owners: PlaneNode[] = [];
    for (const segment of segments) {
      let [node, ...duplicates] = associate(segment, this.#nodes, lattice);
      if (!node) {
        node = new PlaneNode(++this.#lastId, segment, this.size.scale);
        this.#nodes.push(node);
      }
      for (const duplicate of duplicates) {
        node.absorb(duplicate);
        this.#nodes = this.#nodes.filter((other) => other !== duplicate);
        owners = owners.map((owner) => (owner === duplicate ? node : owner));
      }
      node.add(segment);
      owners.push(node);
    }
    for (const node of new Set(owners)) node.countObservation();
    const labels = new Uint32Array(lattice.points.length);
    segments.forEach(({ points }, i) => {
      for (const { index } of points) labels[index] = owners[i].id;
    });
    await traceFootprints(this.#nodes, { stack, frame, lattice, labels }, this.size);
  }

  /** The graph as it stands, as plain data. */
  assess(): AssessedGraph {
    const { scale } = this.size;
    const outlined = this.#nodes
      .filter(({ footprint }) => footprint.area >= MIN_AREA * scale ** 2)
      .sort((a, b) => b.footprint.area - a.footprint.area)
      .map((node) => {
        const measures = this.#measure(node);
        const place = (cell: Cell): Vec3 => node.footprint.pointAt(cell[0], cell[1]);
        const { normal, footprint } = node;
        return { node, measures, place, normal, area: footprint.area, corners: measures.corners.map(place) };
      });
    const relations = relatePlanes(outlined, scale);
    const planes = outlined.map(({ node, measures, place, normal, area, corners }, i): AssessedPlane => {
      const { degree, betweenness, anomalies } = relations.planes[i];
      // A tree runs through clutter too, so a hub has to be of some size.
      const isHub =
        (degree >= HUB_DEGREE || betweenness >= HUB_BETWEENNESS) && area >= MIN_HUB_AREA * scale ** 2;
      const structural =
        isHub || (area >= STRUCTURAL_AREA * scale ** 2 && node.pointCount >= STRUCTURAL_POINTS);
      const signals = signalsOf(node, measures);
      const quality = qualityOf(signals, structural);
      const anomaly = anomalies.connectivity * anomalies.neighbourhood * anomalies.geometry;
      return {
        id: node.id,
        normal,
        offset: node.offset,
        centroid: place(measures.centroid),
        area,
        corners,
        samples: measures.samples.map(place),
        structural,
        quality,
        signals,
        anomalies,
        anomaly,
        deficit: (1 - quality) * anomaly,
        gapRatio: measures.gapRatio,
        gaps: measures.gaps.map(place),
      };
    });
    return { planes, tree: relations.tree };
  }

  #measure(node: PlaneNode): FootprintMeasures {
    const { version } = node.footprint;
    let measures = this.#measured.get(node);
    if (measures?.version !== version) {
      measures = { ...measureFootprint(node.footprint), version };
      this.#measured.set(node, measures);
    }
    return measures;
  }
}
