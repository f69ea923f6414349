import { bisectRight, cumsum } from "d3-array";
import type { Camera } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import type { Scope } from "../gpu/scope.ts";
import { fitFrame, TUNE } from "./fit-frame.ts";
import { type FrameRef, GaussianMap } from "./gaussian-map.ts";

/** A frame that the map goes on learning from. */
export interface Keyframe {
  camera: Camera;
  /** Puts it on the GPU, where it may take the place of the last one loaded. */
  load(): Promise<FrameRef>;
}

export interface RatedKeyframe extends Keyframe {
  /** Its mean squared error when it was last replayed. */
  error: number;
  replays: number;
}

/** Until its first replay, a keyframe counts as this far off: 25 dB. */
const UNRATED_ERROR = 0.003;

/** Builds a Gaussian map from posed RGB-D frames, as they come. */
export class Mapper {
  readonly map: GaussianMap;
  readonly keyframes: RatedKeyframe[] = [];
  readonly #random: Random;
  readonly #depthNoise: number;
  #steps = 0;

  constructor(scope: Scope, { seed, depthNoise }: { seed: number; depthNoise: number }) {
    this.map = new GaussianMap(scope);
    this.#random = new Random(seed, 1);
    this.#depthNoise = depthNoise;
  }

  /** Seeds what the map lacks of a new frame, and steps toward the rest of it. */
  async add(view: FrameRef, keyframe?: Keyframe, pace = 1): Promise<void> {
    await this.#fit(view, true, pace);
    if (keyframe) this.keyframes.push({ ...keyframe, error: UNRATED_ERROR, replays: 0 });
  }

  /** Steps toward some keyframes, preferring those that are drawn worst and were replayed least. */
  async replay(steps: number, pace = 1): Promise<void> {
    for (let step = 0; step < steps && this.keyframes.length > 0; step++) {
      const odds = cumsum(
        this.keyframes,
        ({ error, replays }) => Math.sqrt(error + 1e-5) / (1 + replays) ** 2,
      );
      const keyframe = this.keyframes[bisectRight(odds, this.#random.next() * odds[odds.length - 1])];
      keyframe.error = await this.#fit(await keyframe.load(), false, pace);
      keyframe.replays++;
    }
  }

  /** Replays the keyframes about `rounds` times at a falling pace, so that the map settles. It yields the share done. */
  async *polish(rounds: number): AsyncGenerator<number> {
    const steps = Math.ceil(rounds * this.keyframes.length * TUNE.polish);
    for (let step = 0; step < steps; step++) {
      await this.replay(1, 0.5 * (1 - step / steps) + 0.05);
      yield (step + 1) / steps;
    }
    await this.map.densify(Infinity);
  }

  async #fit(view: FrameRef, seeds: boolean, pace: number): Promise<number> {
    const options = { seeds, pace, depthNoise: this.#depthNoise, random: this.#random };
    const error = await fitFrame(this.map, view, options);
    // Offspring need steps to settle, so none are made once the pace has fallen.
    if (++this.#steps % TUNE.densifyEvery === 0)
      await this.map.densify(pace > 0.5 ? TUNE.splitError : Infinity);
    return error;
  }
}
