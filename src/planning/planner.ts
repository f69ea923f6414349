import { type Camera, maySee } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { DistanceField } from "../mapping/distance-field.ts";
import type { FrameRef } from "../mapping/gaussian-map.ts";
import type { RatedKeyframe } from "../mapping/mapper.ts";
import type { VoxelMap } from "../mapping/voxel-map.ts";
import type { AssessedGraph } from "../structure/plane-graph/plane-graph.ts";
import { chooseRevisit } from "./choose-revisit.ts";
import { type Candidate, type Choice, chooseView, type Situation } from "./choose-view.ts";
import { type Drive, FreeSpace } from "./free-space.ts";
import { giveUpUnsettled } from "./frontier.ts";
import { graphTargets } from "./graph-targets.ts";
import { LookRound } from "./look-round.ts";
import {
  afterStep,
  facing,
  pathLength,
  STEP_METRES,
  STEP_RADIANS,
  type Stance,
  stanceOf,
  turnBetween,
  turnedToward,
} from "./motion.ts";
import { planPath } from "./plan-path.ts";
import { PHASES, type Phase, type Strategy } from "./strategies.ts";
import type { Target } from "./target.ts";
import { Wavefront } from "./wavefront.ts";

/** Where the agent is going, and what else it weighed. */
export interface Plan {
  goal: Stance;
  path: Vec3[];
  candidates: Candidate[];
}

export interface Knowledge {
  voxels: VoxelMap;
  keyframes: readonly RatedKeyframe[];
  assessGraph(): AssessedGraph;
}

/** Views are sought this near first, so that a plan's cost does not grow with the map and a room is finished before it is left. */
const NEAR_METRES = 3;
/** A real robot stops this near its goal. */
const [ARRIVAL_METRES, ARRIVAL_RADIANS] = [0.02, 0.02];
/** With this many cells in reach, the agent has seen enough of its surroundings to move. */
const ROOM_TO_MOVE = 100;
/** On a long way it faces where it is going, if that leaves this many frames to spare. */
const SPARE_FRAMES = 3;

/** Chooses views and the way to them, a step at a time. It knows only what the frames have shown. */
export class Planner {
  readonly space: FreeSpace;
  plan?: Plan;
  #phase = 0;
  #lookRound?: LookRound = new LookRound();
  /** What is left of the plan's path, and the frames that it may still take. */
  #ahead: Vec3[] = [];
  #framesLeft = 0;
  #expected: Target[] = [];
  readonly #visits = new Map<string, number>();
  readonly #revisited = new Set<RatedKeyframe>();
  readonly #random: Random;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly strategy: Strategy,
    seed: number,
    drive?: Drive,
  ) {
    this.space = new FreeSpace(new DistanceField(), drive);
    this.#random = new Random(seed, 2);
  }

  get phase(): Phase {
    return PHASES[this.#phase];
  }

  /** The next stance after the frame in `view`, or nothing when there is nothing more to see. */
  async next(view: FrameRef): Promise<Stance | undefined> {
    const camera = view.stack.cameras[view.frame];
    const stance = stanceOf(camera.worldFromCamera);
    this.#lookRound?.see(camera);
    if (this.plan && (this.#hasArrived(stance, this.plan.goal) || this.#framesLeft-- <= 0)) {
      await this.#finishPlan(view, camera);
    }
    const step = this.plan && this.#stepFrom(stance, this.plan.goal);
    if (step && (await this.canStep(stance.position, step.position))) return step;
    this.plan = await this.#makePlan(camera, stance);
    return this.plan && this.#stepFrom(stance, this.plan.goal);
  }

  /** Whether a step is clear of all that the frames have shown, the latest too. */
  async canStep(from: Vec3, to: Vec3): Promise<boolean> {
    if (vec3.equals(from, to)) return true;
    await this.space.field.refresh(this.knowledge.voxels, this.space.boxNear(from));
    return this.space.canTravel(from, to);
  }

  dropPlan(): void {
    this.plan = undefined;
  }

  #hasArrived(stance: Stance, goal: Stance): boolean {
    return (
      vec3.distance(stance.position, goal.position) < ARRIVAL_METRES &&
      turnBetween(stance, goal) < ARRIVAL_RADIANS
    );
  }

  async #finishPlan(view: FrameRef, camera: Camera): Promise<void> {
    await giveUpUnsettled(this.knowledge.voxels, view);
    const seen = this.#expected.filter(
      ({ key, position }) => key && maySee(camera, Float32Array.from(position)),
    );
    for (const key of new Set(seen.map(({ key }) => key as string)))
      this.#visits.set(key, (this.#visits.get(key) ?? 0) + 1);
    this.dropPlan();
  }

  #stepFrom(stance: Stance, goal: Stance): Stance {
    const [position, ...ahead] = afterStep([stance.position, ...this.#ahead]);
    this.#ahead = ahead.length > 0 ? ahead : [position];
    const travelFrames = pathLength([position, ...ahead]) / STEP_METRES;
    const onward = turnedToward(stance, facing(position, vec3.subtract(this.#ahead[0], stance.position)));
    const canSpare = travelFrames > turnBetween(onward, goal) / STEP_RADIANS + SPARE_FRAMES;
    return { ...(canSpare ? onward : turnedToward(stance, goal)), position };
  }

  async #makePlan(lens: Camera, stance: Stance): Promise<Plan | undefined> {
    const { voxels } = this.knowledge;
    await this.space.field.update(voxels, await voxels.takeChanges());
    const choice = await this.#choose({ voxels, space: this.space, lens, stance, random: this.#random });
    if (!choice) return undefined;
    const { goal, guide, candidates, targets } = choice;
    const path = planPath(this.space, guide, this.#random);
    this.#ahead = path.slice(1);
    this.#expected = targets;
    this.#framesLeft = 2 * (pathLength(path) / STEP_METRES + turnBetween(stance, goal) / STEP_RADIANS) + 10;
    return { goal: { position: goal.position, yaw: goal.yaw, pitch: goal.pitch }, path, candidates };
  }

  async #choose(situation: Situation): Promise<Choice | undefined> {
    const { strategy, knowledge } = this;
    const look = this.#turnOnTheSpot(situation);
    if (look) return look;
    for (; this.#phase < strategy.searches.length; this.#phase++) {
      const search = strategy.searches[this.#phase];
      const fromGraph = graphTargets(knowledge.assessGraph(), strategy, search, this.#visits);
      for (const metres of strategy.byArea ? [NEAR_METRES, Infinity] : [Infinity]) {
        const choice = await chooseView(situation, search, { byArea: strategy.byArea, fromGraph, metres });
        if (choice) return choice;
      }
    }
    if (strategy.refinesTo)
      return chooseRevisit(situation, knowledge.keyframes, strategy.refinesTo, this.#revisited);
    this.#phase--;
    return undefined;
  }

  /** It ends as soon as the agent has room to move. */
  #turnOnTheSpot({ lens, stance }: Situation): Choice | undefined {
    const isBoxedIn =
      this.#lookRound && new Wavefront(this.space, stance.position, 1).cells.length < ROOM_TO_MOVE;
    const goal = isBoxedIn ? this.#lookRound?.next(lens, stance) : undefined;
    if (!goal) this.#lookRound = undefined;
    return goal && { goal, guide: [stance.position], candidates: [], targets: [] };
  }
}
