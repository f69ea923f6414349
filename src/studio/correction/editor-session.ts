import { proxy, type Remote } from "comlink";
import { maxIndex } from "d3-array";
import { needsNewDevice } from "../../gpu/gpu-error.ts";
import type { RunEvent } from "../../pipeline/scene.ts";
import { areaOf } from "../../segmentation/frame-mask.ts";
import { connect } from "../engine/connect.ts";
import { download } from "../files/files.ts";
import { STAGE_LABELS } from "../stage-labels.ts";
import { requestOf, startRun } from "../state/run-actions.ts";
import { withCorrections } from "../state/sources.ts";
import {
  type Draft,
  selectModels,
  selectName,
  selectSettings,
  selectSource,
  showError,
  useStudio,
} from "../state/store.ts";
import { select, useView } from "../state/view.ts";
import type { CorrectionApi } from "./correction.worker.ts";
import { selectCorrections, useCorrection } from "./correction-state.ts";
import type { SegmenterChoice } from "./segmenter-weights.ts";

export type Api = Remote<CorrectionApi>;

const worker = connect<CorrectionApi>(
  () => new Worker(new URL("./correction.worker.ts", import.meta.url), { type: "module" }),
);
const { getState, setState } = useCorrection;
let queue = Promise.resolve();
/** Counts closings, so that work which a closed editor had queued is dropped. */
let session = 0;

/** Runs `job` after those before it, so that quick clicks all count, in their order. */
export function work(doing: string, failure: string, job: (api: Api) => Promise<void>): Promise<void> {
  const asked = session;
  queue = queue.then(async () => {
    if (asked !== session) return;
    setState({ busy: { doing }, refusal: undefined });
    try {
      await worker.call(job);
    } catch (error) {
      if (asked !== session) return;
      if (error instanceof Error && error.name === "EditError") setState({ refusal: error.message });
      else showError(failure, error);
      // The draft has every finished edit, so the editor opens again where it was.
      if (needsNewDevice(error) && getState().survey) {
        endSession();
        return void startSession();
      }
    }
    setState({ busy: undefined });
  });
  return queue;
}

/** Opens the capture in a worker of its own, with the edits so far. */
export async function startSession(): Promise<void> {
  const studio = useStudio.getState();
  const source = selectSource(studio);
  if (!source) return;
  const draft = studio.draft?.masks === source.options?.masks ? studio.draft : undefined;
  const job = {
    source: { ...source, corrections: draft?.history[draft.at] ?? source.corrections },
    settings: selectSettings(studio),
  };
  const onEvent = (event: RunEvent): void => {
    if (event.type === "progress" && !getState().survey)
      setState({ busy: { doing: STAGE_LABELS[event.stage].doing, fraction: event.fraction } });
  };
  const asked = session;
  await work("Opening the capture", `${source.name} could not be opened`, async (api) => {
    const survey = await api.open(job, proxy(onEvent));
    const first = await api.read();
    const fresh: Draft = { history: [first], at: 0, saved: first, masks: source.options?.masks };
    useStudio.setState({ draft: draft ?? fresh });
    setState({ survey, frame: Math.min(getState().frame, survey.views.length - 1) });
    await refresh(api);
  });
  if (asked !== session) return;
  const { survey, segmenter } = getState();
  if (!survey) useStudio.setState({ correcting: false });
  else if (segmenter) void chooseSegmenter(segmenter);
}

/** Frees the worker, and stops whatever it was doing. The draft stays. */
export function endSession(): void {
  session++;
  worker.close();
  setState({
    survey: undefined,
    picture: undefined,
    firstClick: undefined,
    busy: undefined,
    refusal: undefined,
    tool: "select",
  });
}

/** Shows the worker's masks as they now are. */
export async function refresh(api: Api): Promise<void> {
  const [points] = await Promise.all([api.points(), showFrame(getState().frame)]);
  setState(({ survey }) => ({ survey: survey && { ...survey, points } }));
  const { selected } = useView.getState();
  if (selected !== undefined && selectCorrections(useStudio.getState())?.names[selected] === undefined)
    select(undefined);
}

export async function showFrame(frame: number): Promise<void> {
  const asked = session;
  setState({ frame });
  // An editor that is closed meanwhile has nothing to report.
  const picture = await worker.call((api) => api.picture(frame)).catch(() => undefined);
  if (picture && asked === session && frame === getState().frame) setState({ picture });
}

/** Goes to the frame that has most of an object, unless the one on view has half as much. */
export function showBestFrame(id: number): void {
  const masks = [...(selectCorrections(useStudio.getState())?.masks.values() ?? [])];
  const areas = masks.map((mask) => areaOf(mask, id));
  if (2 * areas[getState().frame] < Math.max(...areas)) void showFrame(maxIndex(areas));
}

export function chooseSegmenter(choice?: SegmenterChoice): Promise<void> {
  return work("Loading the segmenter", "The segmenter could not be loaded", async (api) => {
    await api.useSegmenter(choice, proxy(showProgress));
    setState({ segmenter: typeof choice === "object" ? "own" : choice });
  });
}

export function saveCapture(): Promise<void> {
  const name = `${selectName(useStudio.getState())}-corrected.zip`;
  return work("Saving the capture", `${name} could not be saved`, async (api) => {
    const saved = selectCorrections(useStudio.getState());
    download(await api.zipCapture(saved?.names ?? {}, proxy(showProgress)), name);
    useStudio.setState(({ draft }) => ({ draft: draft && { ...draft, saved } }));
  });
}

/** Waits for the edits that are under way. */
export function runWithCorrections(): Promise<void> {
  return work("Starting the run", "The run could not be started", async () => {
    const studio = useStudio.getState();
    const [source, corrections] = [selectSource(studio), selectCorrections(studio)];
    if (!source || !corrections) return;
    useStudio.setState({ correcting: false });
    void startRun(
      requestOf(withCorrections(source, corrections), selectSettings(studio), selectModels(studio)),
    );
  });
}

function showProgress(fraction: number): void {
  setState(({ busy }) => ({ busy: busy && { ...busy, fraction } }));
}
