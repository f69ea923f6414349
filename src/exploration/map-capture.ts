import { mean, range } from "d3-array";
import { type Capture, CaptureError } from "../capture/capture.ts";
import { checkCapture } from "../capture/check/check-capture.ts";
import { isChecked } from "../capture/check/summary.ts";
import { loadFrames } from "../capture/load-frames.ts";
import { boundsOf } from "../geometry/box.ts";
import { Random } from "../geometry/random.ts";
import { Mapper } from "../mapping/mapper.ts";
import { guessDepth, shrinkFrames } from "../mapping/recorded-frames.ts";
import { REGIMES } from "../mapping/regimes.ts";
import { VoxelMap } from "../mapping/voxel-map.ts";
import { compareWithFrame, meanOfViews, type ViewFigures } from "../metrics/map-views.ts";
import { psnrOf } from "../metrics/psnr.ts";
import { samplePoints } from "../pipeline/sample-points.ts";
import { standUpright } from "../pipeline/stand-upright.ts";
import { nextScans } from "../planning/next-scans.ts";
import type { Phase } from "../planning/strategies.ts";
import { PlaneGraph } from "../structure/plane-graph/plane-graph.ts";
import type { Exploration, Progress } from "./exploration.ts";
import type { ExploreOptions } from "./explore.ts";
import { exploreSettingsSchema } from "./settings.ts";
import { Stopwatch } from "./stopwatch.ts";

/** What a real sensor and its poses are taken to have, unless the settings give more. */
const SENSOR_NOISE = 0.003;
const HOLD_OUT_STRIDE = 8;
/** Frames from a hand-held capture are further apart than the agent's, so each gets more replays. */
const REPLAY_FACTOR = 4;

/**
 * Maps a recorded capture and finds where to scan next. Of the settings it uses `seed`, `replays` and `depthNoise`,
 * and the size as the most pixels to map a frame at.
 * With `holdOut`, every eighth frame is kept from the map, and scores it.
 */
export function mapCapture(
  capture: Capture,
  { gpu, signal, observer, holdOut = false, ...options }: ExploreOptions & { holdOut?: boolean },
): Promise<Exploration> {
  return gpu.scoped(async (scope) => {
    const settings = exploreSettingsSchema.parse(options.settings);
    const { seed, replays } = settings;
    const stopwatch = new Stopwatch<"read" | "mapping" | "graph" | "planning">();
    const { stack, structure, notes } = await stopwatch.time("read", async () => {
      const checked = isChecked(capture) ? capture : await checkCapture(capture, { signal });
      const { stack, notes } = await loadFrames(scope, checked, { signal });
      const structure = await standUpright(stack, checked, { refinePoses: true, objects: false, signal });
      return { stack, structure, notes: [...checked.notes, ...notes, ...structure.notes] };
    });
    const isHeldOut = (frame: number): boolean => holdOut && frame % HOLD_OUT_STRIDE === HOLD_OUT_STRIDE / 2;
    const [frames, heldOut] = [false, true].map((held) =>
      range(stack.cameras.length).filter((frame) => isHeldOut(frame) === held),
    );
    if (holdOut && heldOut.length === 0)
      throw new CaptureError(`${capture.name} has too few frames to hold any out.`);

    const depthNoise = Math.max(settings.depthNoise, SENSOR_NOISE);
    const mapper = new Mapper(scope, { seed, depthNoise, regime: REGIMES.loose });
    const small = shrinkFrames(scope, stack, settings.width * settings.height);
    const voxels = new VoxelMap(scope, depthNoise);
    // The graph that found up will not do: this one grows with the map, and never sees a held-out frame.
    const graph = new PlaneGraph(structure.size);
    const bounds = boundsOf((await samplePoints(stack)).positions);
    const progress: Progress[] = [];
    const show = async (frame: number, phase: Phase, fraction: number): Promise<boolean> => {
      signal?.throwIfAborted();
      const views = { graph: () => graph.assess(), gaussians: () => mapper.map.read() };
      return (
        (await observer?.({
          frame,
          fraction,
          phase,
          camera: stack.cameras[frame],
          progress,
          bounds,
          ...views,
        })) !== "finish"
      );
    };

    for (const frame of frames) {
      const view = { stack: small, frame };
      const camera = stack.cameras[frame];
      await stopwatch.time("graph", () => graph.observe(stack, frame));
      await stopwatch.time("planning", async () => voxels.integrate(await small.read(frame), view));
      await stopwatch.time("mapping", async () => {
        await mapper.add(view, { camera, load: async () => view });
        await mapper.replay(REPLAY_FACTOR * replays);
      });
      const psnr = mean(mapper.keyframes, ({ error, replays }) => (replays > 0 ? psnrOf(error) : undefined));
      progress.push({
        frames: progress.length + 1,
        gaussians: mapper.map.count,
        phase: "structure",
        seconds: stopwatch.total,
        psnr,
      });
      if (!(await show(frame, "structure", (0.5 * progress.length) / frames.length))) break;
    }
    const cameras = mapper.keyframes.map(({ camera }) => camera);
    await stopwatch.time("mapping", async () => {
      // Guesses come last, so that they fill only what no frame measured.
      const guessed = guessDepth(scope, small);
      for (const frame of frames.slice(0, cameras.length)) await mapper.add({ stack: small, frame, guessed });
      for await (const done of mapper.polish(REPLAY_FACTOR * replays))
        if (!(await show(frames[cameras.length - 1], "refinement", 0.5 + done / 2))) break;
    });

    const assessed = graph.assess();
    const views: ViewFigures[] = [];
    for (const frame of heldOut) views.push(await compareWithFrame(mapper.map, { stack, frame }));
    return {
      name: capture.name,
      sceneFromSource: structure.sceneFromCapture,
      gaussians: await mapper.map.read(),
      graph: assessed,
      trajectory: cameras.map(({ worldFromCamera }) => worldFromCamera),
      nextScans: await stopwatch.time("planning", () =>
        nextScans(voxels, assessed, cameras, new Random(seed, 2)),
      ),
      progress,
      figures: holdOut ? meanOfViews(views) : {},
      settings,
      adapter: gpu.adapter.name,
      seconds: stopwatch.seconds,
      notes: [...notes, ...mapper.notes],
    };
  });
}
