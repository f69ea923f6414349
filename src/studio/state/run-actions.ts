import { shallow } from "zustand/shallow";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { runEngine } from "../engine/run-engine.ts";
import type { Source } from "../engine/source.ts";
import { EMPTY_PREVIEW, withEvent } from "./preview.ts";
import { selectSource, showError, useStudio } from "./store.ts";

/**
 * Milliseconds between updates of the page, and of the objects on it. A software adapter takes
 * seconds of the engine's processor to draw a frame.
 */
const PACE = { hardware: { page: 30, objects: 0 }, software: { page: 2000, objects: 8000 } };

const { getState, setState } = useStudio;

/** Starts a run, in place of any that is under way. */
export async function startRun(source: Source, settings: Settings): Promise<void> {
  const { run: previous, adapter } = getState();
  previous?.controller?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  let preview = EMPTY_PREVIEW;
  const pace = PACE[adapter?.software ? "software" : "hardware"];
  let objectsDue = 0;
  const publish = (): void => {
    const shown = getState().run?.preview;
    if (signal.aborted || !shown || shown === preview) return;
    const objects = performance.now() < objectsDue ? shown.objects : preview.objects;
    if (objects !== shown.objects) objectsDue = performance.now() + pace.objects;
    setState({
      run: {
        source,
        settings,
        controller,
        preview: objects === preview.objects ? preview : { ...preview, objects },
      },
    });
  };
  const onEvent = (event: RunEvent): void => {
    preview = withEvent(preview, event);
  };
  setState({ run: { source, settings, preview, controller }, error: undefined });
  const timer = setInterval(publish, pace.page);
  try {
    addResult(source, await runEngine(source, settings, signal, onEvent));
  } catch (error) {
    if (signal.aborted) return;
    cancelRun();
    showError(`${source.name} could not be reconstructed`, error);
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

/** Shows the capture under these settings: at once where that has been run before, and otherwise by running it. */
export function chooseSettings(settings: Settings): void {
  setState({ settings });
  const studio = getState();
  const source = selectSource(studio);
  if (!source || (studio.run?.controller && shallow(studio.run.settings, settings))) return;
  const result =
    source === studio.source && studio.results.find((scene) => shallow(scene.settings, settings));
  if (result) showResult(result);
  else void startRun(source, settings);
}

export function showResult(shown: Scene): void {
  getState().run?.controller?.abort();
  setState({ shown, run: undefined });
}

function addResult(source: Source, scene: Scene): void {
  setState((studio) => {
    const { results, unsaved } = source === studio.source ? studio : { results: [], unsaved: [] };
    return {
      source,
      results: [...results, scene],
      unsaved: [...unsaved, scene],
      shown: scene,
      run: undefined,
    };
  });
}
