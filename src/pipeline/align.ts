import { CaptureError } from "../capture/capture.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4, rigidSimilarity } from "../geometry/transform.ts";
import { type Stretch, stretchMatrix } from "../layout/placement.ts";
import { findSupport } from "../structure/find-support.ts";
import { assetsById } from "./assign-assets.ts";
import { placeObjects } from "./lay-out.ts";
import { matchByPlace } from "./match-by-place.ts";
import type { Asset, OpenedAssets } from "./open-assets.ts";
import { type PacklessOptions, Run } from "./run.ts";
import type { Scene, SceneObject } from "./scene.ts";
import { selectObjects } from "./select-objects.ts";
import type { Settings } from "./settings.ts";
import { surveyCapture } from "./survey-capture.ts";
import { type Rerun, Workbench } from "./workbench.ts";

export interface AlignOptions extends PacklessOptions {
  assets: OpenedAssets;
}

export interface AlignedScene extends Scene {
  /** By id. The objects' meshes have it applied already; the assets' originals do not. */
  stretches: Record<number, Stretch>;
}

/** Under this share of its measured points on its surface, an object is probably not the thing in the frames. */
const MIN_EXPLAINED = 0.5;

/** Places the user's own objects in a capture. It rejects with the signal's reason when cancelled. */
export async function align(options: AlignOptions): Promise<AlignedScene> {
  const bench = await benchForAssets(options);
  try {
    return await alignOn(bench, options.assets, options);
  } finally {
    bench.dispose();
  }
}

/** Where the objects had to be found, they take the ids of the assets that stand on them. */
export function benchForAssets(options: AlignOptions): Promise<Workbench> {
  const { capture, assets, corrections, settings } = options;
  const byId = assetsById(assets.assets, corrections?.names ?? capture.instanceNames);
  return Workbench.open({ ...options, settings: packless(settings) }, async (run, scope) => {
    const found = await surveyCapture(run, scope);
    const matched = capture.hasMasks || corrections ? undefined : await matchByPlace(found, byId);
    if (matched) run.emit({ type: "survey", survey: matched.survey });
    return matched ?? found;
  });
}

export async function alignOn(bench: Workbench, assets: OpenedAssets, rerun: Rerun): Promise<AlignedScene> {
  const run = bench.beginRun({ ...rerun, settings: packless(rerun.settings) });
  const { gpu, capture, corrections } = run.options;
  const byId = assetsById(assets.assets, corrections?.names ?? capture.instanceNames);
  const { surveyed } = bench;
  const { stack, survey } = surveyed;
  const selected = await run.stage("select", () => selectObjects(run, surveyed, [...byId.keys()]));
  if (selected.length === 0) {
    const seen = surveyed.sightings.map(({ id }) => id).join(", ") || "none";
    throw new CaptureError(
      `The frames measure none of the instances ${[...byId.keys()].join(", ")}. They show: ${seen}.`,
    );
  }
  const given = selected.map(({ views, subject }) => {
    const { mesh, origin, captureFromFile, original } = byId.get(views.id) as Asset;
    const sceneFromFile = mat4.multiply(survey.sceneFromCapture, captureFromFile);
    const object: SceneObject = {
      ...views,
      mesh: { ...mesh, measured: new Uint8Array(mesh.positions.length / 3) },
      sceneFromObject: rigidSimilarity(mat4.translate(sceneFromFile, origin)),
    };
    run.emit({ type: "object", object });
    return {
      object,
      sighting: subject,
      support: findSupport(subject, survey.points, surveyed.structure.tops),
      isRigid: "splats" in original,
    };
  });
  const { placements, history } = await run.stage("layout", () =>
    placeObjects(
      run,
      stack,
      survey.room,
      given.map(({ object, ...rest }) => ({ ...object, ...rest })),
    ),
  );

  const stretches: AlignedScene["stretches"] = {};
  const notes = [...survey.notes, ...assets.notes];
  const objects = given.map(({ object: before }, i) => {
    const { sceneFromObject, stretch, explained = 1 } = placements[i];
    const object = {
      ...before,
      sceneFromObject,
      mesh: stretch ? transformMesh(before.mesh, stretchMatrix(stretch)) : before.mesh,
    };
    if (stretch) stretches[object.id] = stretch;
    if (explained < MIN_EXPLAINED) {
      notes.push(
        `${byId.get(object.id)?.name} fits instance ${object.id} poorly: ${Math.round(explained * 100)}% of the measured points lie on it.`,
      );
    }
    run.emit({ type: "object", object });
    return object;
  });
  const { settings } = run.options;
  return {
    survey: { ...survey, notes },
    objects,
    stretches,
    ...(history && { layout: history }),
    leftOut: run.leftOut,
    settings,
    adapter: gpu.adapter.name,
    seconds: run.seconds,
  };
}

/** It finishes no surface either, so the frames keep their own exposure. */
export const packless = (settings: Settings): Settings => ({
  ...settings,
  measuredSurface: false,
  shell: false,
});

export const packlessRun = (options: PacklessOptions): Run =>
  new Run({ ...options, settings: packless(options.settings) });
