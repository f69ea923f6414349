import { group } from "d3-array";
import { type Mat4, quat, vec3 } from "../../geometry/transform.ts";
import type { AddedTerms } from "../added-terms.ts";
import { type Body, meanScale, meshMatrix, type Pose } from "./body.ts";
import { changed, type Equations, UNKNOWNS } from "./equations.ts";
import type { Detail, Objective, Trial } from "./objective.ts";

export interface Fit extends Trial {
  /** At `pose`. */
  equations: Equations;
}

export interface Phase {
  name?: string;
  detail: Detail;
  /** The robust width of each iteration, in tolerances. Without a number it follows the residuals down. */
  widths: (number | undefined)[];
  damping: number;
  /** Whether a body that may stretch does. */
  stretches?: boolean;
  addPriors?: (fit: Fit, all: readonly Fit[]) => void;
}

/** A width of so many standard deviations loses little of Gaussian noise. */
const DEVIATIONS = 4;
const MIN_WIDTH_METRES = 0.002;
/** In tolerances: two poses this near are on their way to the same place. */
const SAME_PLACE = 1.5;
/** In widths. */
const SETTLED = 0.01;

/** Runs damped Gauss-Newton on many trials in step, within one budget of iterations. */
export class Descent {
  iteration = 0;

  constructor(
    readonly objective: Objective,
    private readonly options: {
      iterations: number;
      stretch: boolean;
      added: AddedTerms;
      signal?: AbortSignal;
    },
    private readonly onIteration: (fits: readonly Fit[], phase?: string) => void,
  ) {}

  /** The last iteration is kept for the verdict. */
  get iterationsLeft(): number {
    return this.options.iterations - 1 - this.iteration;
  }

  /** The bodies as they were given, which is iteration 0. */
  async start(bodies: readonly Body[], phase: Phase): Promise<Fit[]> {
    const fits = await this.evaluate(
      bodies.map((body) => trialAt(body, body.given)),
      phase,
    );
    this.onIteration(fits);
    return fits;
  }

  async evaluate(trials: readonly Trial[], { detail, addPriors }: Phase): Promise<Fit[]> {
    this.options.signal?.throwIfAborted();
    const equations = await this.objective.evaluate(trials, detail);
    const fits = trials.map((trial, i) => ({ ...trial, equations: equations[i] }));
    for (const fit of fits) {
      const { body, pose } = fit;
      addPriors?.(fit, fits);
      const poseAfter = (change: number[]): Mat4 => meshMatrix(body, changed(pose, change));
      for (const row of this.options.added.linearise(body.object.sighting.id, UNKNOWNS, poseAfter))
        fit.equations.addSquare(row);
    }
    return fits;
  }

  /** The trials after the phase, or after as much of it as the budget allows, in the same order. */
  async run(trials: readonly Trial[], phase: Phase): Promise<Fit[]> {
    const { widths, damping, stretches } = phase;
    const widthAt = (i: number, { body, width, minWidth = 0 }: Trial, deviation = Infinity): number =>
      widths[i] === undefined
        ? Math.max(Math.min(DEVIATIONS * deviation, width), minWidth, MIN_WIDTH_METRES)
        : widths[i] * body.evidence.tolerance;
    let fits = await this.evaluate(
      trials.map((trial) => ({ ...trial, width: widthAt(0, trial) })),
      phase,
    );
    for (let i = 1; i < widths.length && this.iterationsLeft > 0; i++) {
      const moved = fits.map((fit) => {
        const isRigid = !(stretches && this.options.stretch) || Boolean(fit.body.object.isRigid);
        const { pose, distance } = fit.equations.step(fit.pose, fit.width, damping, isRigid);
        const width = widthAt(i, fit, fit.equations.deviation);
        const isSettled = widths[i] === undefined && distance < SETTLED * width && width > 0.9 * fit.width;
        return isSettled ? undefined : { ...fit, pose, width };
      });
      const active = moved.filter((trial) => trial !== undefined);
      if (active.length === 0) break;
      const next = (await this.evaluate(active, phase)).values();
      fits = fits.map((fit, k) => (moved[k] ? (next.next().value as Fit) : fit));
      this.iteration++;
      this.onIteration(fits, phase.name);
    }
    return fits;
  }
}

/** Up to `count` of each body's fits, best first, without repeats or any that `margin` puts out of reach of the best. */
export function bestOfEach(
  fits: readonly Fit[],
  score: (fit: Fit) => number,
  count: number,
  margin = Infinity,
): Fit[] {
  return [...group(fits, ({ body }) => body).values()].flatMap((own) => {
    const ranked = own.map((fit) => ({ fit, score: score(fit) })).sort((a, b) => a.score - b.score);
    const kept: Fit[] = [];
    for (const { fit, score } of ranked) {
      if (kept.length === count || score > ranked[0].score + margin) break;
      if (kept.every(({ pose }) => gapBetween(pose, fit.pose) > SAME_PLACE * fit.body.evidence.tolerance))
        kept.push(fit);
    }
    return kept;
  });
}

/** About how far a body's points are from one pose to the other. */
export function gapBetween(a: Pose, b: Pose): number {
  return Math.hypot(
    vec3.distance(a.translation, b.translation),
    meanScale(a) * angleBetween(a, b),
    meanScale(a) - meanScale(b),
  );
}

export function angleBetween(a: Pose, b: Pose): number {
  return 2 * Math.acos(Math.min(1, Math.abs(quat.dot(a.rotation, b.rotation))));
}

export function trialAt(body: Body, pose: Pose): Trial {
  return { body, pose, width: body.evidence.tolerance };
}
