import { loadFrames } from "../capture/load-frames.ts";
import type { GeneratedShape } from "../flow/pack.ts";
import { type Subject, subjectOf } from "../flow/subject.ts";
import { cleanMasks } from "../frames/clean-masks.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4, rigidSimilarity, type Similarity, similarityMatrix } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { refineLayout } from "../layout/refine-layout.ts";
import { selectViews } from "../selection/select-views.ts";
import { analyseStructure } from "../structure/analyse-structure.ts";
import { boundingPlanes } from "../structure/bounding-planes.ts";
import type { Room } from "../structure/room.ts";
import { generatedSurface } from "../surface/generated-surface.ts";
import { measuredSurface } from "../surface/measured-surface.ts";
import { weighPixels } from "../surface/measurements.ts";
import { simplify } from "../surface/simplify.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { generateObject } from "./generate-object.ts";
import { Run, type RunOptions } from "./run.ts";
import { samplePoints } from "./sample-points.ts";
import type { ObjectViews, Scene, SceneObject, Survey } from "./scene.ts";

const MIN_MEASURED_PIXELS = 50;

interface Selected {
  subject: Subject;
  views: ObjectViews;
}

interface Generated extends Selected {
  shape: GeneratedShape;
  object: SceneObject;
}

/** Turns a capture into placed objects. It rejects with the signal's reason when cancelled. */
export function reconstruct(options: RunOptions): Promise<Scene> {
  const { gpu, settings } = options;
  const run = new Run(options);
  return gpu.scoped(async (scope) => {
    const { stack, survey } = await surveyCapture(run, scope);
    const selected = await run.stage("select", () => select(run, stack, survey.room));
    const generated = await run.stage("generate", () => generate(run, scope, selected));
    const poses = await run.stage("layout", () => layOut(run, stack, survey.room, generated));
    const objects = await run.stage("finish", () => finish(run, scope, stack, generated, poses));
    return {
      survey,
      objects,
      leftOut: run.leftOut,
      settings,
      adapter: gpu.adapter.name,
      seconds: run.seconds,
    };
  });
}

async function surveyCapture(run: Run, scope: Scope): Promise<{ stack: FrameStack; survey: Survey }> {
  const { capture, settings, signal } = run.options;
  const { stack, indices, notes } = await run.stage("read", () =>
    loadFrames(scope, capture, { signal, onProgress: (fraction) => run.progress(fraction) }),
  );
  return run.stage("structure", async () => {
    const structure = await analyseStructure(stack, {
      findObjects: !capture.hasMasks,
      up: capture.up,
      seed: settings.seed,
      signal,
    });
    await cleanMasks(stack);
    const survey: Survey = {
      name: capture.name,
      format: capture.format,
      sceneFromCapture: structure.sceneFromCapture,
      views: indices.map((index, i) => ({
        index,
        name: capture.frames[index].name,
        camera: stack.cameras[i],
      })),
      points: await samplePoints(stack),
      room: structure.room,
      notes: [...capture.notes, ...notes, ...structure.notes],
    };
    run.emit({ type: "survey", survey });
    return { stack, survey };
  });
}

async function select(run: Run, stack: FrameStack, room: Room): Promise<Selected[]> {
  const sightings = await findSightings(stack);
  for (const id of Object.keys(run.options.capture.instanceNames).map(Number)) {
    if (id !== 0 && !sightings.some((sighting) => sighting.id === id))
      run.leaveOut(id, "None of the frames used shows it.");
  }
  const selected: Selected[] = [];
  for (const [i, sighting] of sightings.entries()) {
    await run.checkpoint(i / sightings.length);
    const { id, points } = sighting;
    if (points.length < MIN_MEASURED_PIXELS * 3) {
      run.leaveOut(id, `Fewer than ${MIN_MEASURED_PIXELS} of its pixels have depth.`);
      continue;
    }
    const subject = subjectOf(stack, sighting, boundingPlanes(room, points));
    const views = {
      id,
      name: run.nameOf(id),
      ...(await selectViews(stack, subject, run.options.settings.helpers)),
    };
    run.emit({ type: "selected", object: views });
    selected.push({ subject, views });
  }
  return selected;
}

async function generate(run: Run, scope: Scope, selected: Selected[]): Promise<Generated[]> {
  const generated: Generated[] = [];
  for (const [i, { subject, views }] of selected.entries()) {
    const onProgress = (fraction: number): Promise<void> => run.checkpoint((i + fraction) / selected.length);
    const shape = await generateObject(scope, subject, views, { ...run.options, onProgress });
    const mesh = transformMesh(
      await generatedSurface(scope.gpu, shape.field),
      mat4.inverse(shape.worldFromObject),
    );
    const object = { ...views, mesh, sceneFromObject: rigidSimilarity(shape.worldFromObject) };
    if (isSolid(object)) run.emit({ type: "object", object });
    generated.push({ subject, views, shape, object });
  }
  return generated;
}

/** A pose for each object. One that came out empty keeps its own, since its measured surface may yet serve. */
async function layOut(
  run: Run,
  stack: FrameStack,
  room: Room,
  generated: Generated[],
): Promise<Similarity[]> {
  const { settings, signal } = run.options;
  const iterations = settings.layoutIterations;
  const objects = generated.map(({ object }) => object).filter(isSolid);
  const poses = await refineLayout({
    stack,
    room,
    objects,
    iterations,
    seed: settings.seed,
    signal,
    onIteration: ({ iteration, loss, poses }) => {
      run.emit({
        type: "layout",
        iteration,
        loss,
        poses: objects.map(({ id }, i) => ({ id, sceneFromObject: poses[i] })),
      });
      run.progress(iteration / iterations);
    },
  });
  return generated.map(({ object }) => poses[objects.indexOf(object)] ?? object.sceneFromObject);
}

async function finish(
  run: Run,
  scope: Scope,
  stack: FrameStack,
  generated: Generated[],
  poses: Similarity[],
): Promise<SceneObject[]> {
  const measurements =
    run.options.settings.measuredSurface && generated.length > 0 ? weighPixels(scope, stack) : undefined;
  const objects: SceneObject[] = [];
  for (const [i, { subject, views, shape, object: rough }] of generated.entries()) {
    await run.checkpoint(i / generated.length);
    // A measured surface is in metres already, so its pose has no scale.
    const sceneFromObject = measurements ? { ...poses[i], scale: 1 } : poses[i];
    const worldFromObject = similarityMatrix(sceneFromObject);
    const motion = mat4.multiply(similarityMatrix(poses[i]), mat4.inverse(shape.worldFromObject));
    const grid = {
      ...shape.field.grid,
      worldFromGrid: mat4.multiply(motion, shape.field.grid.worldFromGrid),
    };
    const mesh = measurements
      ? transformMesh(
          await measuredSurface(subject, { worldFromObject, field: { ...shape.field, grid } }, measurements),
          mat4.inverse(worldFromObject),
        )
      : await simplify(rough.mesh);
    const object = { ...views, mesh, sceneFromObject };
    if (isSolid(object)) {
      objects.push(object);
      run.emit({ type: "object", object });
    } else run.leaveOut(views.id, "Its frames support no solid shape.");
  }
  return objects;
}

function isSolid({ mesh }: SceneObject): boolean {
  return mesh.indices.length > 0;
}
