import type { SamplerStep } from "../flow/sample.ts";
import { type Subject, subjectOf } from "../flow/subject.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { mat4, rigidSimilarity, type Similarity } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { refineLayout } from "../layout/refine-layout.ts";
import { SELECTORS } from "../selection/selectors.ts";
import { boundingPlanes } from "../structure/bounding-planes.ts";
import type { Room } from "../structure/room.ts";
import { generatedSurface } from "../surface/generated-surface.ts";
import { finishSurfaces, type GeneratedObject } from "./finish-surfaces.ts";
import { generateObject } from "./generate-object.ts";
import { Run, type RunOptions } from "./run.ts";
import type { ObjectViews, Scene, SceneObject } from "./scene.ts";
import { type Surveyed, surveyCapture } from "./survey-capture.ts";

const MIN_MEASURED_PIXELS = 50;

interface Selected {
  subject: Subject;
  views: ObjectViews;
}

/** Turns a capture into placed objects. It rejects with the signal's reason when cancelled. */
export function reconstruct(options: RunOptions): Promise<Scene> {
  const run = new Run(options);
  return options.gpu.scoped(async (scope) => reconstructSurveyed(run, await surveyCapture(run, scope)));
}

/** The stages that concern the objects. They leave the frames as they are, so many runs can share one survey. */
export function reconstructSurveyed(run: Run, surveyed: Surveyed): Promise<Scene> {
  const { gpu, settings } = run.options;
  const { stack, survey } = surveyed;
  return gpu.scoped(async (scope) => {
    const selected = await run.stage("select", () => select(run, surveyed));
    const generated = await run.stage("generate", () => generate(run, scope, selected));
    const poses = await run.stage("layout", () => layOut(run, stack, survey.room, generated));
    const surfaces = await run.stage("finish", () => finishSurfaces(run, scope, surveyed, generated, poses));
    return {
      survey,
      ...surfaces,
      leftOut: run.leftOut,
      settings,
      adapter: gpu.adapter.name,
      seconds: run.seconds,
    };
  });
}

async function select(run: Run, { stack, survey, sightings }: Surveyed): Promise<Selected[]> {
  const { selection, helpers, seed } = run.options.settings;
  for (const id of Object.keys(run.options.capture.instanceNames).map(Number)) {
    if (id !== 0 && !sightings.some((sighting) => sighting.id === id))
      run.leaveOut(id, "None of the frames used shows it.");
  }
  const selected: Selected[] = [];
  for (const [i, sighting] of sightings.entries()) {
    await run.checkpoint(i / sightings.length);
    const { id, points } = sighting;
    if (points.length < MIN_MEASURED_PIXELS * 3) {
      run.leaveOut(
        id,
        `Fewer than ${MIN_MEASURED_PIXELS} of its pixels have depth, and its outlines do not fix its shape.`,
      );
      continue;
    }
    const subject = subjectOf(stack, sighting, boundingPlanes(survey.room, points));
    const views = {
      id,
      name: run.nameOf(id),
      ...(await SELECTORS[selection](stack, subject, helpers, new Random(seed, id))),
    };
    run.emit({ type: "selected", object: views });
    selected.push({ subject, views });
  }
  return selected;
}

async function generate(run: Run, scope: Scope, selected: Selected[]): Promise<GeneratedObject[]> {
  const generated: GeneratedObject[] = [];
  for (const [i, { subject, views }] of selected.entries()) {
    const onStep = ({ sources }: SamplerStep, fraction: number): Promise<void> => {
      run.modelPasses += sources.length;
      return run.checkpoint((i + fraction) / selected.length);
    };
    const shape = await generateObject(scope, subject, views, { ...run.options, onStep });
    const mesh = transformMesh(
      await generatedSurface(scope.gpu, shape.field),
      mat4.inverse(shape.worldFromObject),
    );
    const object = { ...views, mesh, sceneFromObject: rigidSimilarity(shape.worldFromObject) };
    if (isSolid(object)) run.emit({ type: "object", object });
    generated.push({ subject, shape, object });
  }
  return generated;
}

/** A pose for each object. One that came out empty keeps its own, since its measured surface may yet serve. */
async function layOut(
  run: Run,
  stack: FrameStack,
  room: Room,
  generated: GeneratedObject[],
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

function isSolid({ mesh }: SceneObject): boolean {
  return mesh.indices.length > 0;
}
