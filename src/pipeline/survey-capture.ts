import { evenExposure } from "../appearance/even-exposure.ts";
import { findBlurred } from "../appearance/find-blurred.ts";
import { checkCapture } from "../capture/check/check-capture.ts";
import { type CheckedCapture, isChecked } from "../capture/check/summary.ts";
import { leftOutNote } from "../capture/left-out-note.ts";
import { loadFrames } from "../capture/load-frames.ts";
import { cleanMasks } from "../frames/clean-masks.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { toRows } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { applyCorrections } from "../segmentation/corrections.ts";
import type { Structure } from "../structure/analyse-structure.ts";
import { type Measurements, weighPixels } from "../surface/measurements.ts";
import { fillFromSilhouettes } from "../volume/fill-from-silhouettes.ts";
import { findSightings, type Sighting } from "../volume/find-sightings.ts";
import type { Run } from "./run.ts";
import { samplePoints } from "./sample-points.ts";
import type { Survey } from "./scene.ts";
import { standUpright } from "./stand-upright.ts";
import { makeThumbnails } from "./thumbnails.ts";

export interface Surveyed {
  /** As the run read it, with every correction and scale applied. */
  capture: CheckedCapture;
  /** Upright, with an id for each object. */
  stack: FrameStack;
  survey: Survey;
  sightings: Sighting[];
  structure: Structure;
  /** Made on first use, since aligning and the paper preset need none. */
  measurements(): Measurements;
}

/** The stages that concern the whole capture: reading it, and finding the room and its objects. */
export async function surveyCapture(run: Run, scope: Scope): Promise<Surveyed> {
  const { settings, signal, corrections } = run.options;
  const { capture, stack, indices, badPoses, notes } = await run.stage("read", async () => {
    const given = run.options.capture;
    const capture = isChecked(given) ? given : await checkCapture(given, { signal });
    const onProgress = (fraction: number): void => run.progress(fraction);
    return {
      capture,
      ...(await loadFrames(scope, capture, {
        signal,
        photos: settings.measuredSurface,
        maxPixels: settings.megapixels * 2 ** 20,
        onProgress,
      })),
    };
  });
  const { summary } = capture;
  return run.stage("structure", async () => {
    const structure = await standUpright(stack, capture, {
      refinePoses: settings.refinePoses,
      objects: true,
      signal,
    });
    const { sceneFromCapture } = structure;
    await cleanMasks(stack);
    const frameNames = indices.map((index) => capture.frames[index].name);
    if (corrections) notes.push(await applyCorrections(stack, frameNames, corrections));
    run.names = corrections?.names ?? structure.names ?? run.names;
    const points = await samplePoints(stack);
    if (settings.measuredSurface) {
      stack.blurred = new Set(await findBlurred(stack, points.positions, summary.typicalDepth ?? 0));
      await evenExposure(stack, points.positions);
    }
    const blurred = [...stack.blurred].map((frame) => frameNames[frame]);
    notes.push(...leftOutNote("blur, when colouring", blurred));
    let sightings = await findSightings(stack);
    const outlined: string[] = [];
    for (const sighting of sightings) {
      if (!(await fillFromSilhouettes(stack, sighting))) continue;
      outlined.push(`Object ${sighting.id} has little depth, so its shape comes from its outlines.`);
    }
    if (outlined.length > 0) sightings = await findSightings(stack);
    const thumbnails = await makeThumbnails(stack);
    const survey: Survey = {
      name: capture.name,
      format: capture.format,
      sceneFromCapture,
      views: indices.map((index, i) => ({
        index,
        name: frameNames[i],
        camera: stack.cameras[i],
        thumbnail: thumbnails[i],
      })),
      points,
      room: structure.room,
      notes: [...capture.notes, ...notes, ...structure.notes, ...outlined],
      summary: {
        ...summary,
        up: toRows(sceneFromCapture)[1].slice(0, 3),
        badPoses: [...summary.badPoses, ...badPoses],
        blurred,
      },
    };
    run.emit({ type: "survey", survey });
    let weighed: Measurements | undefined;
    const measurements = (): Measurements => {
      weighed ??= weighPixels(scope, stack);
      return weighed;
    };
    return { capture, stack, survey, sightings, structure, measurements };
  });
}
