import { type Scene, type SceneObject, STAGES } from "../../pipeline/scene.ts";
import type { Project, ProjectRun } from "../../project/project.ts";
import type { Corrections } from "../../segmentation/corrections.ts";
import { carryEdits } from "../editing/carry-edits.ts";
import { amend } from "../editing/history.ts";
import type { OpenedModels, Result } from "../engine/model.ts";
import type { Source } from "../engine/source.ts";
import { modelsOf, setModels } from "../state/models.ts";
import { originalOf, resultSources, withCorrections } from "../state/sources.ts";
import { type Draft, type Run, type Studio, selectSource, useStudio } from "../state/store.ts";

/** All that the studio holds for one capture. Its parts never change, so it is cheap to take and to compare. */
export interface Work {
  /** Without corrections. A project that has not been joined to its capture has none. */
  source?: Source;
  results: Result[];
  shown?: Result;
  run?: Run;
  draft?: Draft;
  given: OpenedModels;
}

const NO_RESULTS: Result[] = [];

export function workOf(studio: Studio): Work {
  const source = originalOf(selectSource(studio));
  const { results, shown, run, draft } = studio;
  const own = source === originalOf(studio.source) ? { results, shown } : { results: NO_RESULTS };
  return { source, ...own, run, draft, given: modelsOf(source) };
}

/** Undefined while there is nothing to keep. A run that is under way is the last, and is on view. */
export function projectOf({ source, results, shown, run, draft, given }: Work): Project | undefined {
  const runs = results.map(
    (result: ProjectRun): ProjectRun => ({
      ...result,
      corrections: resultSources.get(result)?.corrections ?? result.corrections,
    }),
  );
  const soFar = run && unfinishedResult(run, results);
  if (soFar) {
    resultSources.set(soFar, run.source);
    runs.push({
      ...(shown ? carryEdits(soFar, shown, results) : soFar),
      corrections: run.source.corrections,
    });
  }
  if (runs.length === 0) return undefined;
  return {
    runs,
    shown: soFar || !shown ? runs.length - 1 : results.indexOf(shown),
    corrections: draft?.masks === source?.options?.masks ? draft?.history[draft.at] : undefined,
    given: given.models.length > 0 ? given : undefined,
  };
}

/** What a run has made so far, as a result. Undefined where it adds nothing to the `earlier` ones. */
export function unfinishedResult(
  { preview, settings, models }: Run,
  earlier: readonly Result[],
): Result | undefined {
  const { survey, leftOut, shell } = preview;
  const objects = preview.objects.filter((object): object is SceneObject => Boolean(object.mesh));
  const known = new Set(earlier.flatMap((result) => result.objects.map(({ mesh }) => mesh)));
  if (!survey?.summary || (earlier.length > 0 && objects.every(({ mesh }) => known.has(mesh))))
    return undefined;
  const scene: Scene = {
    survey,
    objects,
    shell,
    leftOut,
    settings,
    adapter: useStudio.getState().adapter?.name ?? "",
    seconds: Object.fromEntries(STAGES.map((stage) => [stage, 0])) as Scene["seconds"],
    unfinished: true,
  };
  return models ? { ...scene, models, stretches: {} } : scene;
}

/** Puts a project in place of all else. */
export function showProject({ runs, shown, corrections, given }: Project, source?: Source): void {
  useStudio.getState().run?.controller?.abort();
  if (source) runs.forEach(madeFrom(source));
  useStudio.setState({
    source: resultSources.get(runs[shown]),
    results: runs,
    unsaved: [],
    shown: runs[shown],
    run: undefined,
    draft: corrections && {
      history: [corrections],
      at: 0,
      saved: corrections,
      masks: source?.options?.masks,
    },
  });
  setModels(source, given);
}

/** Gives the project on view its capture, in every step that can be undone too. */
export function giveCapture(source: Source): void {
  const given = modelsOf(undefined);
  amend(madeFrom(source));
  useStudio.setState(({ shown, draft }) => ({
    source: shown && resultSources.get(shown),
    draft: draft && { ...draft, masks: source.options?.masks },
  }));
  setModels(source, given);
}

/** Runs on the same corrections get the same source, which is how the studio knows that their ids agree. */
function madeFrom(source: Source): (run: ProjectRun) => ProjectRun {
  const sources = new Map<Corrections | undefined, Source>([[undefined, source]]);
  return (run) => {
    const { corrections } = run;
    if (corrections && !sources.has(corrections))
      sources.set(corrections, withCorrections(source, corrections));
    resultSources.set(run, sources.get(corrections) as Source);
    return run;
  };
}
