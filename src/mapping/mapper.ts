import { bisectRight, cumsum, median } from "d3-array";
import type { Camera } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import type { Scope } from "../gpu/scope.ts";
import { fitFrame } from "./fit-frame.ts";
import { type FrameRef, GaussianMap, MAX_GAUSSIANS } from "./gaussian-map.ts";
import { REGIMES, type Regime } from "./regimes.ts";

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

export interface MapperOptions {
  seed: number;
  /** The depth's standard deviation at one metre. It grows with the square of the distance. */
  depthNoise: number;
  /** For an agent that will come nearer: most steps leave out what is further than this, which keeps their cost level. */
  range?: number;
  regime?: Regime;
}

/** Beyond any depth that a frame holds. */
const FAR_METRES = 100;
/** One new frame in this many is mapped at any range, for what the agent cannot get near. */
const FAR_STRIDE = 10;
/** Until its first replay, a keyframe counts as this far off: 25 dB. */
const UNRATED_ERROR = 0.003;
const DENSIFY_STRIDE = 60;
/** A Gaussian is split if it has this much error under it, and this many times a typical pixel's. */
const [MIN_SPLIT_ERROR, SPLIT_ERROR_RATIO] = [0.003, 12];
/** An outline always keeps some error, so the bar rises as splits outnumber seeds. The map then stops growing. */
const CROWDING_POWER = 10;
/** The pace at the start of the polish, and at its end. */
const POLISH_PACES = [0.55, 0.05];

/** Builds a Gaussian map from posed RGB-D frames, as they come. */
export class Mapper {
  readonly map: GaussianMap;
  readonly keyframes: RatedKeyframe[] = [];
  readonly #options: Required<MapperOptions>;
  readonly #random: Random;
  #steps = 0;
  #added = 0;

  constructor(scope: Scope, options: MapperOptions) {
    this.map = new GaussianMap(scope);
    this.#options = { range: FAR_METRES, regime: REGIMES.pinned, ...options };
    this.#random = new Random(options.seed, 1);
  }

  /** What the user should know. */
  get notes(): string[] {
    const isFull = this.map.count > 0.99 * MAX_GAUSSIANS;
    return isFull
      ? [`The map reached its limit of ${MAX_GAUSSIANS} Gaussians, so what was seen last may be missing.`]
      : [];
  }

  /** Seeds what the map lacks of a new frame, and steps toward the rest of it. */
  async add(view: FrameRef, keyframe?: Keyframe): Promise<void> {
    const range = this.#added++ % FAR_STRIDE === 0 ? FAR_METRES : this.#options.range;
    await fitFrame(this.map, view, { ...this.#options, range, seeds: true, pace: 1, random: this.#random });
    if (keyframe) this.keyframes.push({ ...keyframe, error: UNRATED_ERROR, replays: 0 });
    await this.#densifyInTurn();
  }

  /** Steps toward some keyframes. */
  async replay(steps: number): Promise<void> {
    for (let step = 0; step < steps && this.keyframes.length > 0; step++) {
      await this.#replayOne(1);
      await this.#densifyInTurn();
    }
  }

  /** Replays each keyframe about `rounds` times at a falling pace, so that the map settles. It yields the share done. */
  async *polish(rounds: number): AsyncGenerator<number> {
    const steps = Math.ceil(rounds * this.keyframes.length);
    const [first, last] = POLISH_PACES;
    // Every part of the map needs its turn again, however many it has had.
    for (const keyframe of this.keyframes) keyframe.replays = 0;
    for (let step = 0; step < steps; step++) {
      await this.#replayOne(first + ((last - first) * step) / steps);
      yield (step + 1) / steps;
    }
    await this.map.prune();
  }

  /** It prefers the keyframes that are drawn worst and were replayed least. */
  async #replayOne(pace: number): Promise<void> {
    const odds = cumsum(this.keyframes, ({ error, replays }) => Math.sqrt(error + 1e-5) / (1 + replays) ** 2);
    const keyframe = this.keyframes[bisectRight(odds, this.#random.next() * odds[odds.length - 1])];
    const options = { ...this.#options, seeds: false, pace, random: this.#random };
    keyframe.error = await fitFrame(this.map, await keyframe.load(), options);
    keyframe.replays++;
  }

  async #densifyInTurn(): Promise<void> {
    if (++this.#steps % DENSIFY_STRIDE > 0) return;
    const typical = median(this.keyframes, ({ error, replays }) => (replays > 0 ? error : undefined)) ?? 0;
    const crowding = Math.max(1, this.map.count / this.map.seeded) ** CROWDING_POWER;
    await this.map.densify(crowding * Math.max(MIN_SPLIT_ERROR, SPLIT_ERROR_RATIO * typical));
  }
}
