import { needsNewDevice } from "../../gpu/gpu-error.ts";
import { withObjectSettings } from "../../pipeline/object-settings.ts";
import type { RunEvent } from "../../pipeline/scene.ts";
import { type ObjectSettings, type Settings, sameSettings } from "../../pipeline/settings.ts";
import { unfinishedResult, workOf } from "../autosave/work.ts";
import { askAboutCapture } from "../capture/capture-form-state.ts";
import { carryEdits, earlierSurvey } from "../editing/carry-edits.ts";
import { commit } from "../editing/history.ts";
import type { Model, Result } from "../engine/model.ts";
import { runEngine } from "../engine/run-engine.ts";
import type { Source } from "../engine/source.ts";
import { currentPace } from "./pace.ts";
import { EMPTY_PREVIEW, type Preview, withEvent } from "./preview.ts";
import { originalOf, resultSources } from "./sources.ts";
import {
  type Run,
  type RunRequest,
  type Studio,
  selectContent,
  selectModels,
  selectSettings,
  selectSource,
  showError,
  useStudio,
} from "./store.ts";

const { getState, setState } = useStudio;

/** Starts a run, in place of any that is under way. */
export async function startRun(request: RunRequest): Promise<void> {
  const { source, models } = request;
  const { run: previous, adapter } = getState();
  if (!adapter) return showError("This needs WebGPU", "This browser can show results, but not compute them.");
  previous?.controller?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  const earlier = earlierSurvey(request);
  let preview: Preview =
    earlier && earlier.models === models ? { ...earlier, leftOut: [], fraction: 0 } : EMPTY_PREVIEW;
  const pace = currentPace();
  let objectsDue = 0;
  const publish = (): void => {
    const shown = getState().run?.preview;
    if (signal.aborted || !shown || shown === preview) return;
    const objects = performance.now() < objectsDue ? shown.objects : preview.objects;
    if (objects !== shown.objects) objectsDue = performance.now() + pace.objects;
    setState({
      run: {
        ...request,
        controller,
        preview: objects === preview.objects ? preview : { ...preview, objects },
      },
    });
  };
  const onEvent = (event: RunEvent): void => {
    if (event.type === "survey" && earlier && preview.survey) return;
    if ("object" in event && earlier?.deleted?.some(({ id }) => id === event.object.id)) return;
    preview = withEvent(preview, event);
    // The first picture must not wait for the timer.
    if (event.type === "survey") publish();
  };
  setState({ run: { ...request, preview, controller }, error: undefined });
  const timer = setInterval(publish, pace.page);
  try {
    const locked = earlier?.objects.filter(({ locked }) => locked);
    addResult(source, await runEngine(request, signal, onEvent, locked));
  } catch (error) {
    if (signal.aborted) return;
    const soFar =
      needsNewDevice(error) && unfinishedResult({ ...request, preview }, workOf(getState()).results);
    if (soFar && soFar.objects.length > 0) addResult(source, soFar);
    else cancelRun();
    if (askAboutCapture(source, error)) return;
    showError(
      models ? "Your models could not be placed" : `${source.name} could not be reconstructed`,
      error,
    );
  } finally {
    clearInterval(timer);
  }
}

/** Goes back to the last result. Where there is none, the capture stays on view, ready to run again. */
export function cancelRun(): void {
  const { run, shown } = getState();
  if (!run) return;
  run.controller?.abort();
  const preview = { ...EMPTY_PREVIEW, survey: run.preview.survey };
  setState({ run: shown ? undefined : { ...run, preview, controller: undefined } });
}

/** A project holds no frames, and a capture's first glimpse has no objects yet. */
export const selectCanCorrect = (studio: Studio): boolean =>
  Boolean(selectSource(studio) && selectContent(studio).survey?.summary);

/** A run that is under way goes on meanwhile. */
export function startCorrecting(): void {
  if (selectCanCorrect(getState())) setState({ correcting: true, error: undefined });
}

export function chooseSettings(settings: Settings): void {
  // An object's own settings are for this capture alone.
  setState({ settings: { ...settings, objects: {} } });
  show(settings, selectModels(getState()));
}

/** Runs one object again, and what depends on it. */
export function chooseObjectSettings(id: number, changes: ObjectSettings): void {
  show(withObjectSettings(selectSettings(getState()), id, changes), selectModels(getState()));
}

export const placeModels = (models: Model[]): void => show(selectSettings(getState()), models);
export const generateObjects = (): void => show(selectSettings(getState()));

/** Only Gauss-Newton stretches, and only the user's models. */
export function requestOf(source: Source, settings: Settings, models?: Model[]): RunRequest {
  const stretch = settings.stretch && Boolean(models) && settings.layoutMethod === "gauss-newton";
  return { source, settings: { ...settings, stretch }, models };
}

/** Shows the capture so: at once where that has been run before, and otherwise by running it. */
function show(settings: Settings, models?: Model[]): void {
  const studio = getState();
  const source = selectSource(studio);
  if (!source) return;
  const request = requestOf(source, settings, models);
  const isAsked = (other: Run | Result): boolean =>
    other.models === models && sameSettings(other.settings, request.settings);
  if (studio.run?.controller && isAsked(studio.run)) return;
  const result = studio.results.find(
    (other) => resultSources.get(other) === source && !other.unfinished && isAsked(other),
  );
  if (result) showResult(result);
  else void startRun(request);
}

export function showResult(shown: Result): void {
  getState().run?.controller?.abort();
  setState({ shown, source: resultSources.get(shown), run: undefined });
}

function addResult(source: Source, scene: Result): void {
  const { results, shown, source: before } = getState();
  const isSameCapture = originalOf(source) === originalOf(before);
  resultSources.set(scene, source);
  if (!isSameCapture || !shown) {
    setState({ source, results: [scene], unsaved: [scene], shown: scene, run: undefined });
    return;
  }
  // An interrupted run may lack the objects that the user has named.
  const finished = results.findLast((other) => !other.unfinished && resultSources.get(other) === source);
  const result = carryEdits(scene, (shown.unfinished && finished) || shown, results);
  const isReplaced = (other: Result): boolean =>
    Boolean(other.unfinished) &&
    other.models === scene.models &&
    sameSettings(other.settings, scene.settings);
  commit("Run", [...results.filter((other) => !isReplaced(other)), result], result);
}
