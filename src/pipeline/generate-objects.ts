import type { SamplerStep } from "../flow/sample.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4, rigidSimilarity } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { generatedSurface } from "../surface/generated-surface.ts";
import type { GeneratedObject } from "./finish-surfaces.ts";
import { fromStored, shapeKey, toStored } from "./finished-shapes.ts";
import { generateObject, type RecordedShape } from "./generate-object.ts";
import { isSolid } from "./lay-out.ts";
import type { PackOptions, Run } from "./run.ts";
import type { Selected } from "./select-objects.ts";

/** A shape and its mesh for each object. Those that are finished already come first, and count for no progress. */
export async function generateObjects(
  run: Run,
  scope: Scope,
  { pack, finished, gaussians }: PackOptions,
  selected: Selected[],
): Promise<GeneratedObject[]> {
  const { settings } = run.options;
  const generated: GeneratedObject[] = [];
  const accept = async (i: number, shape: RecordedShape): Promise<void> => {
    const { field, worldFromObject, fusion, gaussians } = shape;
    const mesh = transformMesh(await generatedSurface(scope.gpu, field), mat4.inverse(worldFromObject));
    const sceneFromObject = rigidSimilarity(worldFromObject);
    const object = { ...selected[i].views, mesh, sceneFromObject, fusion, ...(gaussians && { gaussians }) };
    if (isSolid(object)) run.emit({ type: "object", object });
    generated[i] = { subject: selected[i].subject, shape, object };
  };

  const waiting: { i: number; key: string }[] = [];
  for (const [i, object] of selected.entries()) {
    const key = finished ? await shapeKey(object, pack.id, settings) : "";
    const stored = await finished?.get(key);
    if (stored) await accept(i, fromStored(scope, stored));
    else waiting.push({ i, key });
  }
  for (const [done, { i, key }] of waiting.entries()) {
    const onStep = ({ passes }: SamplerStep, fraction: number): Promise<void> => {
      run.modelPasses += passes;
      return run.checkpoint((done + fraction) / waiting.length);
    };
    // Gaussians are of the generated shape, so they would not lie on a measured surface.
    const options = { pack, settings, onStep, gaussians: gaussians && !settings.measuredSurface };
    const shape = await generateObject(scope, selected[i].subject, selected[i].views, options);
    await finished?.set(key, await toStored(scope, shape));
    await accept(i, shape);
  }
  return generated;
}
