import { type Named, Registry } from "../extensions/registry.ts";
import type { Mat4, Vec3 } from "../geometry/transform.ts";
import type { Room } from "../structure/room.ts";
import { PAPER_WEIGHTS } from "./adam/terms.ts";
import type { LayoutMethod, LayoutSettings } from "./layout-settings.ts";

/** An object at a pose that the optimiser is trying. All is in the scene frame: metres, +Y up, the floor at y = 0. */
export interface PosedObject {
  id: number;
  sceneFromObject: Mat4;
  /** The same, as the layout found it. */
  given: Mat4;
  /** Of its surface. */
  centre: Vec3;
  /** A sample of its surface, as packed triples: the same places at every pose. */
  points: Float32Array;
  /** What the frames measured of it, likewise. It is empty for an object that is held. */
  measured: Float32Array;
}

export interface LossTerm extends Named {
  /** A weight to try it with. It acts only where `settings.lossWeights` gives it one. */
  weight: number;
  /**
   * The loss is the weight times the sum of their squares, and the gradient is found by finite differences.
   * For scale: an object that misses its frames altogether costs 1 to 3.
   */
  residuals(object: PosedObject, around: { others: PosedObject[]; room: Room }): number[];
}

/** The built-in terms are kernels and contacts of their methods, so they have no `residuals`. */
export interface RegisteredTerm extends Named, Partial<Omit<LossTerm, keyof Named>> {
  /** Its default weight under each method that has it. */
  defaults: Partial<Record<LayoutMethod, number>>;
}

/** By name. */
export type Weights = Readonly<Record<string, number>>;

export const LOSS_TERMS = new Registry<RegisteredTerm>("loss term");

export function defineLossTerm(term: LossTerm): LossTerm {
  LOSS_TERMS.define({ ...term, defaults: { "gauss-newton": 0, adam: 0 } });
  return term;
}

const FIT = { "gauss-newton": 1 };
const BUILT_IN: [string, string, RegisteredTerm["defaults"]][] = [
  ["depth", "Depth", { ...FIT, adam: PAPER_WEIGHTS.depth, bp: 1, icp: 1 }],
  ["outline", "Outline", FIT],
  ["empty-space", "Empty space", FIT],
  ["mask", "Mask", { adam: PAPER_WEIGHTS.mask }],
  ["color", "Colour", { adam: PAPER_WEIGHTS.color }],
  ["boundary", "Boundary", { adam: PAPER_WEIGHTS.boundary }],
  ["composite", "Composite", { adam: PAPER_WEIGHTS.composite }],
  ["penetration", "Penetration", { ...FIT, adam: PAPER_WEIGHTS.penetration }],
  ["support", "Support", FIT],
  ["upright", "Upright", FIT],
  ["proportion", "Proportion", FIT],
  ["regulariser", "Regulariser", { adam: PAPER_WEIGHTS.regulariser }],
];
for (const [name, label, defaults] of BUILT_IN) LOSS_TERMS.define({ name, label, defaults });

/** The terms whose weight the settings may change under a method. The baselines are as the paper gives them. */
export function weighableTerms(method: LayoutMethod): RegisteredTerm[] {
  return method === "bp" || method === "icp"
    ? []
    : LOSS_TERMS.all.filter(({ defaults }) => method in defaults);
}

/** Of the terms that a run under these settings has. It throws if they weigh one that is not loaded. */
export function weightsOf({ layoutMethod, lossWeights }: LayoutSettings): Weights {
  const chosen = new Map(Object.entries(lossWeights));
  for (const [name, weight] of chosen) if (weight > 0) LOSS_TERMS.get(name);
  const weighable = weighableTerms(layoutMethod);
  return Object.fromEntries(
    LOSS_TERMS.all.flatMap((term) => {
      const weight =
        (weighable.includes(term) ? chosen.get(term.name) : undefined) ?? term.defaults[layoutMethod];
      return weight === undefined || (term.residuals && weight === 0) ? [] : [[term.name, weight]];
    }),
  );
}
