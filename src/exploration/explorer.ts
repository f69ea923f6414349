import { FrameStack } from "../frames/frame-stack.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import { type Camera, cameraPosition } from "../geometry/camera.ts";
import { type Mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import type { FrameRef } from "../mapping/gaussian-map.ts";
import { Mapper } from "../mapping/mapper.ts";
import { SENSING_METRES, VoxelMap } from "../mapping/voxel-map.ts";
import { CLEARANCE, driveFrom } from "../planning/free-space.ts";
import { type Nudge, nudged, poseOf, type Stance, stanceOf } from "../planning/motion.ts";
import { Planner } from "../planning/planner.ts";
import { STRATEGIES } from "../planning/strategies.ts";
import { type AssessedGraph, PlaneGraph } from "../structure/plane-graph/plane-graph.ts";
import type { ExploreSettings } from "./settings.ts";
import { Stopwatch } from "./stopwatch.ts";

export type ExplorerSettings = Omit<ExploreSettings, "width" | "height" | "start" | "up">;

const [MIN_KEYFRAME_STRIDE, GRAPH_STRIDE] = [3, 5];
/** Keyframes are kept at ten bytes a pixel. A run that would keep more spaces them further apart. */
const MAX_KEYFRAME_PIXELS = 2 ** 27;
/** Where it starts, the agent takes what gives no depth, such as the sky, to be further than this. */
const START_BLIND_METRES = 0.5;
/** After this many frames in which it was told to move and did not, something unseen is in its way. */
const BLOCKED_FRAMES = 3;

/**
 * The agent: a frame in, and the next pose out. Poses are camera-to-world in OpenCV axes, in metres, with +Y up.
 * Every frame has the first one's lens. The simulator and a real robot drive it alike.
 */
export class Explorer {
  readonly mapper: Mapper;
  readonly keyframes: RgbdImage[] = [];
  readonly stopwatch = new Stopwatch<"mapping" | "graph" | "planning">();
  readonly #voxels: VoxelMap;
  readonly #graph = new PlaneGraph();
  #assessed?: AssessedGraph;
  #started?: { stack: FrameStack; start: Vec3; planner: Planner };
  #frames = 0;
  #last?: { stance: Stance; told: Stance };
  #blockedFrames = 0;

  constructor(
    private readonly scope: Scope,
    private readonly settings: ExplorerSettings,
  ) {
    this.mapper = new Mapper(scope, { ...settings, range: SENSING_METRES });
    this.#voxels = new VoxelMap(scope, settings.depthNoise);
  }

  /** It exists from the first frame on. */
  get planner(): Planner | undefined {
    return this.#started?.planner;
  }

  get graph(): AssessedGraph {
    this.#assessed ??= this.#graph.assess();
    return this.#assessed;
  }

  /** Maps a frame, and returns the pose for the next, or nothing when there is nothing more to see. */
  async step(image: RgbdImage): Promise<Mat4 | undefined> {
    const { stopwatch, mapper, settings } = this;
    const { camera } = image;
    this.#started ??= this.#start(camera);
    const { stack, start, planner } = this.#started;
    if (camera.width !== stack.maxSize[0] || camera.height !== stack.maxSize[1])
      throw new RangeError("Every frame must have the size of the first.");
    const load = async (shown: RgbdImage): Promise<FrameRef> => {
      stack.setPoses([shown.camera.worldFromCamera]);
      await stack.write(0, shown);
      return { stack, frame: 0 };
    };
    const [view, stance, frame] = [await load(image), stanceOf(camera.worldFromCamera), this.#frames++];
    if (frame % GRAPH_STRIDE === 0) {
      await stopwatch.time("graph", () => this.#graph.observe(stack, 0));
      this.#assessed = undefined;
    }
    const told = await stopwatch.time("planning", async () => {
      const atStart = vec3.distance(stance.position, start) < 0.05;
      this.#voxels.integrate(image, view, atStart ? START_BLIND_METRES : 0);
      await this.#noticeBlock(stance, planner);
      return planner.next(view);
    });
    await stopwatch.time("mapping", async () => {
      const stride = Math.ceil((settings.frames * stack.pixelCount) / MAX_KEYFRAME_PIXELS);
      const isKeyframe = frame % Math.max(stride, MIN_KEYFRAME_STRIDE) === 0;
      if (isKeyframe) this.keyframes.push(image);
      await mapper.add(view, isKeyframe ? { camera, load: () => load(image) } : undefined);
      await mapper.replay(settings.replays + Number(planner.phase === "refinement"));
    });
    this.#last = { stance, told: told ?? stance };
    return told && poseOf(told);
  }

  /** A pose from the user's own move, in place of the last step's. It stays put rather than go where it may collide. */
  async steer(nudge: Nudge): Promise<Mat4> {
    const { planner } = this;
    if (!this.#last || !planner) throw new Error("The agent cannot be steered before its first frame.");
    const { stance } = this.#last;
    const wanted = nudged(stance, nudge);
    const position = planner.space.confined(wanted.position);
    const isClear = await planner.canStep(stance.position, position);
    planner.dropPlan();
    this.#last.told = { ...wanted, position: isClear ? position : stance.position };
    return poseOf(this.#last.told);
  }

  #start(camera: Camera): { stack: FrameStack; start: Vec3; planner: Planner } {
    const { strategy, seed, driveHeight } = this.settings;
    const start = cameraPosition(camera);
    const knowledge = {
      voxels: this.#voxels,
      keyframes: this.mapper.keyframes,
      assessGraph: () => this.graph,
    };
    const drive = driveFrom(start, driveHeight);
    const planner = new Planner(knowledge, STRATEGIES[strategy], seed, drive);
    return { stack: new FrameStack(this.scope, [camera]), start, planner };
  }

  /** A mirror shows free space behind it, and glass shows what is there. Only a robot that bumps finds them. */
  async #noticeBlock({ position }: Stance, planner: Planner): Promise<void> {
    if (!this.#last) return;
    const wanted = vec3.subtract(this.#last.told.position, this.#last.stance.position);
    const moved = vec3.distance(position, this.#last.stance.position);
    this.#blockedFrames = moved < 0.2 * vec3.length(wanted) ? this.#blockedFrames + 1 : 0;
    if (this.#blockedFrames < BLOCKED_FRAMES) return;
    this.#blockedFrames = 0;
    await this.#voxels.block(vec3.addScaled(position, vec3.normalize(wanted), CLEARANCE));
    planner.dropPlan();
  }
}
