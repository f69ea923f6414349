import type { SamplerStep } from "../flow/sample.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4, rigidSimilarity } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { generatedSurface } from "../surface/generated-surface.ts";
import type { GeneratedObject } from "./finish-surfaces.ts";
import { fromStored, shapeKey, toStored } from "./finished-shapes.ts";
import { generateObject, type RecordedShape } from "./generate-object.ts";
import { isSolid } from "./lay-out.ts";
import { keyOf, type Memo } from "./memo.ts";
import { settingsFor } from "./object-settings.ts";
import type { PackOptions, Run } from "./run.ts";
import type { ObjectMesh } from "./scene.ts";
import type { Selected } from "./select-objects.ts";
import { samplingOf } from "./settings.ts";

/** A shape and its mesh for each object. Those that are finished already come first, and count for no progress. */
export async function generateObjects(
  run: Run,
  memo: Memo,
  { pack, finished, gaussians: wantsGaussians }: PackOptions,
  selected: Selected[],
): Promise<GeneratedObject[]> {
  const jobs = selected.map(({ subject, views }, i) => {
    const settings = settingsFor(run.options.settings, subject.id);
    // Gaussians are of the generated shape, so they would not lie on a measured surface.
    const gaussians = Boolean(wantsGaussians) && !settings.measuredSurface;
    const key = keyOf(pack.id, subject.id, views.anchor, views.helpers, samplingOf(settings), gaussians);
    return { i, subject, views, settings, gaussians, key };
  });
  type Job = (typeof jobs)[number];
  const generated: GeneratedObject[] = [];
  const accept = async (job: Job, make: (scope: Scope) => Promise<RecordedShape>): Promise<void> => {
    const { i, subject, views, key } = job;
    const isNew = !memo.has(key);
    const { shape, mesh } = await memo.get(key, async (scope) => withMesh(scope, await make(scope)));
    const { worldFromObject, fusion, gaussians } = shape;
    const sceneFromObject = rigidSimilarity(worldFromObject);
    const object = { ...views, mesh, sceneFromObject, fusion, ...(gaussians && { gaussians }) };
    if (isNew && isSolid(object)) run.emit({ type: "object", object });
    generated[i] = { key, subject, shape, object };
  };

  const waiting: { job: Job; storedAs: string }[] = [];
  for (const job of jobs) {
    const storedAs = finished && !memo.has(job.key) ? await shapeKey(job, pack.id, job.settings) : "";
    const stored = storedAs && (await finished?.get(storedAs));
    if (stored) await accept(job, async (scope) => fromStored(scope, stored));
    else waiting.push({ job, storedAs });
  }
  const count = waiting.filter(({ job }) => !memo.has(job.key)).length;
  let done = 0;
  const onStep = ({ passes }: SamplerStep, fraction: number): Promise<void> => {
    run.modelPasses += passes;
    return run.checkpoint((done + fraction) / count);
  };
  for (const { job, storedAs } of waiting) {
    await accept(job, async (scope) => {
      const { subject, views, settings, gaussians } = job;
      const shape = await generateObject(scope, subject, views, { pack, settings, onStep, gaussians });
      await finished?.set(storedAs, await toStored(scope, shape));
      done++;
      return shape;
    });
  }
  return generated;
}

async function withMesh(
  { gpu }: Scope,
  shape: RecordedShape,
): Promise<{ shape: RecordedShape; mesh: ObjectMesh }> {
  const surface = await generatedSurface(gpu, shape.field);
  return { shape, mesh: transformMesh(surface, mat4.inverse(shape.worldFromObject)) };
}
