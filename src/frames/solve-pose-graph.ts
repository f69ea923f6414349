/** A quadratic in a frame's twist (turn, then shift), less the `other` frame's if there is one. */
export interface Constraint {
  frame: number;
  other?: number;
  /** 6 x 6. */
  information: Float64Array;
  gradient: Float64Array;
}

const MAX_ITERATIONS = 300;
const RELATIVE_RESIDUAL = 1e-5;

/** The twists that minimise the sum. The system is sparse and may have thousands of unknowns, hence conjugate gradients. */
export function solvePoseGraph(frames: number, constraints: readonly Constraint[]): number[][] {
  const spread = (value: (constraint: Constraint, row: number) => number, otherSign = -1): Float64Array => {
    const sums = new Float64Array(frames * 6);
    for (const constraint of constraints) {
      for (let row = 0; row < 6; row++) {
        const term = value(constraint, row);
        sums[constraint.frame * 6 + row] += term;
        if (constraint.other !== undefined) sums[constraint.other * 6 + row] += otherSign * term;
      }
    }
    return sums;
  };
  const times = (x: Float64Array): Float64Array =>
    spread(({ frame, other, information }, row) => {
      let sum = 0;
      for (let k = 0; k < 6; k++)
        sum += information[row * 6 + k] * (x[frame * 6 + k] - (other === undefined ? 0 : x[other * 6 + k]));
      return sum;
    });
  const dot = (a: Float64Array, b: Float64Array): number =>
    a.reduce((sum, value, i) => sum + value * b[i], 0);
  const diagonal = spread(({ information }, row) => information[row * 7], 1);

  let residual = spread(({ gradient }, row) => -gradient[row]);
  let direction = residual.map((value, i) => value / diagonal[i]);
  let size = dot(residual, direction);
  const enough = size * RELATIVE_RESIDUAL ** 2;
  const solution = new Float64Array(frames * 6);
  for (let iteration = 0; iteration < MAX_ITERATIONS && size > enough; iteration++) {
    const pushed = times(direction);
    const step = size / dot(direction, pushed);
    for (let i = 0; i < solution.length; i++) solution[i] += step * direction[i];
    residual = residual.map((value, i) => value - step * pushed[i]);
    const scaled = residual.map((value, i) => value / diagonal[i]);
    const nextSize = dot(residual, scaled);
    direction = scaled.map((value, i) => value + (nextSize / size) * direction[i]);
    size = nextSize;
  }
  return Array.from({ length: frames }, (_, frame) => [...solution.subarray(frame * 6, frame * 6 + 6)]);
}
