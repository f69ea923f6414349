import { quat, type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Row } from "../added-terms.ts";
import type { Weights } from "../loss-terms.ts";
import { meanScale, type Pose } from "./body.ts";
import { DATA_TERMS } from "./kernels.ts";

/** A shift in metres, a turn in radians, and three log scales, all along the body's axes. */
export const UNKNOWNS = 9;
const [TURN, GROW] = [3, 6];
/** The longest step: in the body's radii, in radians, and in log scale. */
const MAX_STEP = [0.5, 0.3, 0.15];
/** Where each of `Sums.blocks` lies. */
const BLOCKS = [
  [0, 0],
  [0, 3],
  [0, 6],
  [3, 3],
  [3, 6],
  [6, 6],
];
const [GRADIENT_AT, COSTS_AT, SPREAD_AT, TERMS_AT] = [72, 84, 88, 92];

/** One trial's normal equations, as `Sums` in `fit.wgsl`, to which the few residuals of priors are added here. */
export class Equations {
  /** At the trial's width, and at its body's tolerance. A point or a probe that is far off costs 1. */
  cost: number;
  misfit: number;
  /** `misfit` by the name of the term. */
  readonly terms = new Map<string, number>();
  /** The part of both that the terms of extensions make. */
  addedCost = 0;
  /** `cost` without those and the priors. */
  readonly dataCost: number;
  readonly colorError: number;
  /** The share of the points within tolerance. */
  readonly explained: number;
  /** The RMS residual of the points, with outliers weighed down. */
  readonly deviation: number;
  readonly #inliers: number;
  readonly #matrix = new Float64Array(UNKNOWNS * UNKNOWNS);
  readonly #gradient = new Float64Array(UNKNOWNS);

  constructor(
    sums: Float32Array,
    private readonly weights: Weights,
  ) {
    BLOCKS.forEach(([top, left], block) => {
      for (let i = 0; i < 9; i++) {
        const [row, column] = [i % 3, Math.floor(i / 3)];
        this.#matrix[(top + row) * UNKNOWNS + left + column] = sums[block * 12 + column * 4 + row];
      }
    });
    for (let i = 0; i < UNKNOWNS; i++) this.#gradient[i] = sums[GRADIENT_AT + i + Math.floor(i / 3)];
    [this.cost, this.misfit, this.colorError, this.explained] = sums.subarray(COSTS_AT);
    this.dataCost = this.cost;
    for (const [k, term] of DATA_TERMS.entries()) this.terms.set(term, sums[TERMS_AT + k]);
    this.#inliers = sums[SPREAD_AT];
    this.deviation = Math.sqrt(sums[SPREAD_AT + 1] / this.#inliers) || 0;
  }

  /** A residual that grows as the body's point `arm` moves along `normal`, as `add_residual` does. */
  addDistance(term: string, arm: Vec3, normal: Vec3, residual: number, width: number, weight: number): void {
    this.add(
      term,
      [...normal, ...vec3.cross(arm, normal), ...vec3.multiply(arm, normal)],
      residual,
      width,
      weight,
    );
  }

  add(term: string, jacobian: number[], residual: number, width: number, share: number): void {
    const cost = residual ** 2 / (residual ** 2 + width ** 2);
    const weight = share * this.weights[term];
    this.#accumulate({ term, jacobian, residual }, weight * cost, (weight * (1 - cost) ** 2) / width ** 2);
  }

  /** A residual of an extension's term, whose cost is its square. */
  addSquare(row: Row): void {
    this.addedCost += row.residual ** 2;
    this.#accumulate(row, row.residual ** 2, 1);
  }

  #accumulate({ term, jacobian, residual }: Row, cost: number, w: number): void {
    this.cost += cost;
    this.misfit += cost;
    this.terms.set(term, (this.terms.get(term) ?? 0) + cost);
    for (let row = 0; row < UNKNOWNS; row++) {
      this.#gradient[row] += w * residual * jacobian[row];
      for (let column = row; column < UNKNOWNS; column++)
        this.#matrix[row * UNKNOWNS + column] += w * jacobian[row] * jacobian[column];
    }
  }

  /** A damped Gauss-Newton step, and how far it moves the body's points, in metres. `damping` is a share of the data's stiffness. */
  step(pose: Pose, width: number, damping: number, isRigid: boolean): { pose: Pose; distance: number } {
    const [matrix, gradient] = [this.#matrix.slice(), this.#gradient.slice()];
    const size = meanScale(pose);
    const stiffness = (damping * (this.#inliers + 0.01)) / width ** 2;
    for (let i = 0; i < UNKNOWNS; i++)
      matrix[i * (UNKNOWNS + 1)] += stiffness * (i < TURN ? 1 : size ** 2 / (i < GROW ? 1 : 3));
    if (isRigid) tieScales(matrix, gradient);
    const delta = solve(matrix, gradient, isRigid ? GROW + 1 : UNKNOWNS);
    const parts = [
      delta.slice(0, TURN),
      delta.slice(TURN, GROW),
      isRigid ? Array(3).fill(delta[GROW]) : delta.slice(GROW),
    ];
    const lengths = [
      vec3.length(parts[0]) / size,
      vec3.length(parts[1]),
      vec3.length(parts[2]) / Math.sqrt(3),
    ];
    const share = -1 / Math.max(1, ...lengths.map((length, k) => length / MAX_STEP[k]));
    if (!Number.isFinite(share)) return { pose, distance: 0 };
    const change = parts.flat().map((value) => share * value);
    return { pose: changed(pose, change), distance: -share * size * vec3.length(lengths) };
  }
}

/** The pose after a change of the unknowns. */
export function changed({ translation, rotation, scale }: Pose, change: number[]): Pose {
  return {
    translation: vec3.add(translation, vec3.transformQuat(change.slice(0, TURN), rotation)),
    rotation: quat.normalize(quat.multiply(rotation, [...vec3.scale(change.slice(TURN, GROW), 0.5), 1])),
    scale: scale.map((along, axis) => along * Math.exp(change[GROW + axis])),
  };
}

/** Makes the first of the three scales stand for all. */
function tieScales(matrix: Float64Array, gradient: Float64Array): void {
  for (let row = 0; row < GROW; row++)
    matrix[row * UNKNOWNS + GROW] += matrix[row * UNKNOWNS + GROW + 1] + matrix[row * UNKNOWNS + GROW + 2];
  const at = (row: number, column: number): number => matrix[(GROW + row) * UNKNOWNS + GROW + column];
  matrix[GROW * (UNKNOWNS + 1)] += at(1, 1) + at(2, 2) + 2 * (at(0, 1) + at(0, 2) + at(1, 2));
  gradient[GROW] += gradient[GROW + 1] + gradient[GROW + 2];
}

/** Elimination on the upper triangle, in place. A run solves ten thousand of these, too many for a matrix library's objects. */
function solve(matrix: Float64Array, right: Float64Array, count: number): number[] {
  for (let pivot = 0; pivot < count; pivot++) {
    for (let row = pivot + 1; row < count; row++) {
      const factor = matrix[pivot * UNKNOWNS + row] / matrix[pivot * (UNKNOWNS + 1)];
      for (let column = row; column < count; column++)
        matrix[row * UNKNOWNS + column] -= factor * matrix[pivot * UNKNOWNS + column];
      right[row] -= factor * right[pivot];
    }
  }
  const solution = Array<number>(count).fill(0);
  for (let row = count - 1; row >= 0; row--) {
    let rest = right[row];
    for (let column = row + 1; column < count; column++)
      rest -= matrix[row * UNKNOWNS + column] * solution[column];
    solution[row] = rest / matrix[row * (UNKNOWNS + 1)];
  }
  return solution;
}
