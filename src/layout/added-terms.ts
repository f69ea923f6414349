import { mean, range } from "d3-array";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { type Mat4, similarityMatrix, transformPoints, vec3 } from "../geometry/transform.ts";
import type { Room } from "../structure/room.ts";
import { LOSS_TERMS, type LossTerm, type PosedObject, weightsOf } from "./loss-terms.ts";
import type { HeldObject, LayoutOptions } from "./placement.ts";

/** One residual of a term and its derivatives, both times the root of the term's weight. */
export interface Row {
  term: string;
  residual: number;
  jacobian: number[];
}

const SAMPLES = 128;
/** In metres, radians and log scale. Much less would drown in the points' single precision. */
const NUDGE = 5e-4;

/** The loss terms of extensions, for either optimiser. */
export class AddedTerms {
  readonly #terms: LossTerm[];
  readonly #room: Room;
  readonly #posers = new Map<number, (sceneFromObject: Mat4) => PosedObject>();
  readonly #standing = new Map<number, PosedObject>();

  constructor({ objects, held = [], room, settings }: LayoutOptions) {
    this.#room = room;
    this.#terms = Object.entries(weightsOf(settings)).flatMap(([name, weight]) => {
      const { label, residuals } = LOSS_TERMS.get(name);
      return residuals ? { name, label, weight, residuals } : [];
    });
    if (this.#terms.length === 0) return;
    const all = [
      ...objects.map((object) => ({ ...object, id: object.sighting.id, measured: object.sighting.points })),
      ...held.map((object) => ({ ...object, measured: new Float32Array() })),
    ];
    for (const object of all) {
      this.#posers.set(object.id, poserOf(object, object.measured));
      this.stand(object.id, similarityMatrix(object.sceneFromObject));
    }
  }

  get names(): string[] {
    return this.#terms.map(({ name }) => name);
  }

  /** Where the other objects' terms see this one from now on. */
  stand(id: number, sceneFromObject: Mat4): void {
    const posed = this.#posers.get(id)?.(sceneFromObject);
    if (posed) this.#standing.set(id, posed);
  }

  /** `poseAfter` gives the object's pose after a small change of the optimiser's unknowns. */
  linearise(id: number, unknowns: number, poseAfter: (change: number[]) => Mat4): Row[] {
    const poser = this.#posers.get(id);
    if (!poser) return [];
    const still = Array<number>(unknowns).fill(0);
    const poses = [still, ...range(unknowns).map((k) => still.with(k, NUDGE))].map(poseAfter).map(poser);
    const others = [...this.#standing.values()].filter((other) => other.id !== id);
    return this.#terms.flatMap(({ name, weight, residuals }) => {
      const [here, ...nudged] = poses.map((object) => residuals(object, { others, room: this.#room }));
      if (![here, ...nudged].every((values) => Array.isArray(values) && values.every(Number.isFinite)))
        throw new RangeError(`The loss term "${name}" must give a list of finite numbers for object ${id}.`);
      const root = Math.sqrt(weight);
      return here.map((value, i) => ({
        term: name,
        residual: root * value,
        // A nudge that adds or drops a residual tells nothing of the others' slopes.
        jacobian: nudged.map((there) =>
          there.length === here.length ? (root * (there[i] - value)) / NUDGE : 0,
        ),
      }));
    });
  }
}

/** Points are moved only for a term that reads them, since a search tries a hundred thousand poses. */
function poserOf(
  { id, mesh, sceneFromObject: start }: HeldObject,
  measured: Float32Array,
): (sceneFromObject: Mat4) => PosedObject {
  const given = similarityMatrix(start);
  const { positions } = sampleSurface(mesh, SAMPLES, new Random(0, id));
  const centre = range(3).map((axis) => mean(range(SAMPLES), (i) => positions[i * 3 + axis]) ?? 0);
  return (sceneFromObject) => {
    let points: Float32Array | undefined;
    return {
      id,
      sceneFromObject,
      given,
      measured,
      centre: vec3.transformMat4(centre, sceneFromObject),
      get points(): Float32Array {
        points ??= transformPoints(positions, sceneFromObject);
        return points;
      },
    };
  };
}
