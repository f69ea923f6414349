import { evenExposure } from "../appearance/even-exposure.ts";
import { loadFrames } from "../capture/load-frames.ts";
import { cleanMasks } from "../frames/clean-masks.ts";
import { fillPinholes } from "../frames/fill-pinholes.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import type { Scope } from "../gpu/scope.ts";
import { analyseStructure } from "../structure/analyse-structure.ts";
import { type Measurements, weighPixels } from "../surface/measurements.ts";
import { fillFromSilhouettes } from "../volume/fill-from-silhouettes.ts";
import { findSightings, type Sighting } from "../volume/find-sightings.ts";
import type { Run } from "./run.ts";
import { samplePoints } from "./sample-points.ts";
import type { Survey } from "./scene.ts";
import { settlePoses } from "./settle-poses.ts";

export interface Surveyed {
  /** Upright, with an id for each object. */
  stack: FrameStack;
  survey: Survey;
  sightings: Sighting[];
  /** Made on first use, since aligning and the paper preset need none. */
  measurements(): Measurements;
}

/** The stages that concern the whole capture: reading it, and finding the room and its objects. */
export async function surveyCapture(run: Run, scope: Scope): Promise<Surveyed> {
  const { capture, settings, signal } = run.options;
  const { stack, indices, notes } = await run.stage("read", () =>
    loadFrames(scope, capture, {
      signal,
      photos: settings.measuredSurface,
      onProgress: (fraction) => run.progress(fraction),
    }),
  );
  return run.stage("structure", async () => {
    await fillPinholes(stack);
    const drift = settings.refinePoses ? await settlePoses(stack, signal) : 0;
    if (drift > 0)
      notes.push(
        `The poses were moved by ${Math.round(drift * 1000)} mm on average, so that the frames' depth agrees.`,
      );
    const structure = await analyseStructure(stack, {
      findObjects: !capture.hasMasks,
      up: capture.up,
      seed: settings.seed,
      signal,
    });
    await cleanMasks(stack);
    const points = await samplePoints(stack);
    if (settings.measuredSurface) await evenExposure(stack, points.positions);
    let sightings = await findSightings(stack);
    const outlined: string[] = [];
    for (const sighting of sightings) {
      if (!(await fillFromSilhouettes(stack, sighting))) continue;
      outlined.push(`Object ${sighting.id} has little depth, so its shape comes from its outlines.`);
    }
    if (outlined.length > 0) sightings = await findSightings(stack);
    const survey: Survey = {
      name: capture.name,
      format: capture.format,
      sceneFromCapture: structure.sceneFromCapture,
      views: indices.map((index, i) => ({
        index,
        name: capture.frames[index].name,
        camera: stack.cameras[i],
      })),
      points,
      room: structure.room,
      notes: [...capture.notes, ...notes, ...structure.notes, ...outlined],
    };
    run.emit({ type: "survey", survey });
    let weighed: Measurements | undefined;
    const measurements = (): Measurements => {
      weighed ??= weighPixels(scope, stack);
      return weighed;
    };
    return { stack, survey, sightings, measurements };
  });
}
