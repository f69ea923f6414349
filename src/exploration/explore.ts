import { lensWithFieldOfView } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import type { Mat4 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { poseOf } from "../planning/motion.ts";
import { Simulator } from "../simulator/simulator.ts";
import { type MeasuredWorld, measureWorld, placeAgent } from "../simulator/survey-world.ts";
import type { World } from "../simulator/world.ts";
import type { Exploration, Moment, Observer, Progress } from "./exploration.ts";
import { Explorer } from "./explorer.ts";
import { Judge } from "./judge.ts";
import { type ExploreSettings, exploreSettingsSchema } from "./settings.ts";
import { Stopwatch } from "./stopwatch.ts";

export interface ExploreOptions {
  gpu: Gpu;
  settings: ExploreSettings;
  signal?: AbortSignal;
  observer?: Observer;
}

const DEGREES_ACROSS = 90;
/** A noisy sensor also loses this share of the surfaces, and its masks' edges are off by this many pixels. */
const SENSOR_FAULTS = { dropout: 0.01, maskError: 0.5 };
const COVERAGE_STRIDE = 10;
const PSNR_POINTS = 10;
/** Over the keyframes, for each of the settings' replays. */
const POLISH_ROUNDS = 1.5;
/** Of the run's progress. */
const POLISH_SHARE = 0.1;

/**
 * Lets the agent explore a simulated world, and scores its map. It rejects with the signal's reason when cancelled.
 * Several runs in one world can share it as `measured`.
 */
export function explore(
  world: World,
  { gpu, signal, observer, ...options }: ExploreOptions,
  measured?: MeasuredWorld,
): Promise<Exploration> {
  return gpu.scoped(async (scope) => {
    const settings = exploreSettingsSchema.parse(options.settings);
    const { seed, depthNoise } = settings;
    const stopwatch = new Stopwatch<"survey" | "simulator" | "evaluation">();
    const survey = await stopwatch.time("survey", async () =>
      placeAgent(measured ?? (await measureWorld(gpu, world, settings.up)), settings),
    );
    const simulator = new Simulator(
      scope,
      survey.world,
      lensWithFieldOfView(settings.width, settings.height, DEGREES_ACROSS),
    );
    const judge = await stopwatch.time(
      "evaluation",
      () => new Judge(scope, survey, simulator, settings.driveHeight),
    );
    const explorer = new Explorer(scope, settings);
    const { map } = explorer.mapper;
    const noise = depthNoise > 0 ? { depthNoise, ...SENSOR_FAULTS, seed } : undefined;
    const [trajectory, progress]: [Mat4[], Progress[]] = [[], []];
    const psnrStride = COVERAGE_STRIDE * Math.ceil(settings.frames / PSNR_POINTS / COVERAGE_STRIDE);

    let pose: Mat4 | undefined = poseOf({
      position: survey.start,
      yaw: new Random(seed, 5).between(0, 2 * Math.PI),
      pitch: 0,
    });
    let moment: Moment | undefined;
    while (pose && trajectory.length < settings.frames) {
      signal?.throwIfAborted();
      const frames = trajectory.push(pose);
      const image = await stopwatch.time("simulator", () => simulator.capture(trajectory[frames - 1], noise));
      pose = await explorer.step(image);
      const { phase = "structure", plan } = explorer.planner ?? {};
      if (frames % COVERAGE_STRIDE === 0) {
        const seconds = explorer.stopwatch.total;
        const scores = await stopwatch.time("evaluation", async () => ({
          coverage: await judge.coverage(map),
          psnr: frames % psnrStride === 0 ? await judge.quickPsnr(map) : undefined,
        }));
        progress.push({ frames, gaussians: map.count, phase, seconds, ...scores });
      }
      moment = {
        frame: frames - 1,
        fraction: ((1 - POLISH_SHARE) * frames) / settings.frames,
        phase,
        camera: image.camera,
        image,
        plan,
        progress,
        bounds: survey.bounds,
        graph: () => explorer.graph,
        gaussians: () => map.read(),
      };
      const wish = await observer?.(moment);
      if (wish) pose = wish === "finish" ? undefined : await explorer.steer(wish);
    }

    await explorer.stopwatch.time("mapping", async () => {
      for await (const done of explorer.mapper.polish(POLISH_ROUNDS * settings.replays)) {
        signal?.throwIfAborted();
        await observer?.({ ...(moment as Moment), plan: undefined, fraction: 1 - POLISH_SHARE * (1 - done) });
      }
    });
    const gaussians = await map.read();
    const figures = await stopwatch.time("evaluation", () => judge.figures(map, gaussians, trajectory));
    return {
      name: world.name,
      sceneFromSource: survey.sceneFromWorld,
      gaussians,
      graph: explorer.graph,
      trajectory,
      recording: { keyframes: explorer.keyframes, instanceNames: world.names },
      progress,
      figures,
      settings,
      adapter: gpu.adapter.name,
      seconds: { ...stopwatch.seconds, ...explorer.stopwatch.seconds },
      notes: [...survey.world.notes, ...explorer.mapper.notes],
    };
  });
}
