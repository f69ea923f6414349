import { PROJECT_EXTENSION } from "../../project/extension.ts";
import type { Project } from "../../project/project.ts";
import { allSaved, asJoined, asOpened } from "../autosave/autosave.ts";
import { giveCapture, projectOf, showProject, workOf } from "../autosave/work.ts";
import type { OpenedModels, Result } from "../engine/model.ts";
import { closeEngine } from "../engine/run-engine.ts";
import type { Picked, Source } from "../engine/source.ts";
import { download, files } from "../files/files.ts";
import type { Joining } from "../files/join-capture.ts";
import { canPlace } from "./assignment.ts";
import { useEvaluations } from "./evaluation.ts";
import { addModels } from "./models.ts";
import { requestOf, startRun } from "./run-actions.ts";
import { selectAtRisk, selectSettings, selectSource, showError, useStudio } from "./store.ts";
import { select } from "./view.ts";

const { getState, setState } = useStudio;
let openings = 0;

export function openCapture(source: Source): void {
  void replaceWork(source.name, () => start(source));
}

/** Shows a finished run. With the `source` that it was made from, it can be inspected and run again. */
export function openResult(result: Result, source?: Source, onOpened?: () => void): void {
  void replaceWork(result.survey.name, () => {
    asOpened(() => showProject({ runs: [result], shown: 0 }, source));
    onOpened?.();
  });
}

/** Goes back to the first screen, and frees all that the work held. */
export function closeWork(): void {
  const close = (): void => {
    asOpened(() => showProject({ runs: [], shown: 0 }));
    closeEngine();
    files.close();
  };
  void replaceWork("this work", close, { verb: "Close" });
}

/**
 * Opens a project, gives one its capture, starts on a capture, or takes models.
 * Nothing changes until the files are known to be good.
 */
export function openFiles(picking: Picked | Promise<Picked>): Promise<void> {
  return opening(picking, async (picked) => {
    const turn = ++openings;
    const replace: typeof replaceWork = async (...request) => {
      if (turn === openings) await replaceWork(...request);
    };
    const { project, beside } = await files.call((api) => api.openProjectAmong(picked));
    if (project) {
      const { survey } = project.runs[project.shown];
      const joining = beside && (await join(project, beside));
      return replace(survey.name, () => {
        asOpened(() => showProject(project));
        if (joining?.source) asJoined(() => giveCapture(joining.source));
        else if (joining) showError(`${beside?.name} is not this project's capture`, joining.mismatch);
      });
    }
    const { capture, models } = await files.call((api) => api.sortDrop(picked));
    if (!capture) return takeModels(picked);
    const bare = selectSource(getState()) ? undefined : projectOf(workOf(getState()));
    const { source, mismatch } = bare
      ? await join(bare, capture)
      : { source: undefined, mismatch: undefined };
    const opened = models && (await files.call((api) => api.openModels(models, source ?? capture)));
    if (!source) {
      const doubt = mismatch && `It is not this project's capture. ${mismatch}`;
      return replace(capture.name, () => start(capture, opened), { doubt });
    }
    if (turn !== openings) return;
    setState({ error: undefined });
    asJoined(() => giveCapture(source));
    if (opened) addModels(source, opened);
  });
}

export const openModelFiles = (picked: Picked): Promise<void> => opening(picked, takeModels);

/** Downloads every run of the capture, with the corrections and the user's models. */
export async function saveProjectFile(): Promise<void> {
  const work = workOf(getState());
  const project = projectOf(work);
  if (!project) return;
  const name = project.runs[project.shown].survey.name + PROJECT_EXTENSION;
  setState({ busy: "Saving" });
  try {
    download(await files.call((api) => api.projectToBlob(project)), name);
    setState(({ unsaved, draft }) => ({
      unsaved: unsaved.filter((result) => !work.results.includes(result)),
      draft: draft && { ...draft, saved: project.corrections ?? draft.saved },
    }));
  } catch (error) {
    showError(`${name} could not be saved`, error);
  } finally {
    setState({ busy: undefined });
  }
}

/** Asks first where that would lose anything, or where there is a `doubt` that the user means it. */
export async function replaceWork(
  name: string,
  replace: () => void,
  { verb = "Open", doubt }: { verb?: string; doubt?: string } = {},
): Promise<void> {
  const turn = ++openings;
  const open = (): void => {
    setState({ pending: undefined, error: undefined, draft: undefined, correcting: false });
    select(undefined);
    replace();
  };
  if (selectAtRisk(getState())) await allSaved();
  if (turn !== openings) return;
  if (doubt || selectAtRisk(getState())) setState({ pending: { verb, name, doubt, open } });
  else open();
}

function join({ runs, shown }: Project, capture: Picked): Promise<Joining> {
  const { points: _, ...survey } = runs[shown].survey;
  return files.call<Joining>((api) => api.joinCapture(survey, capture));
}

async function opening(
  picking: Picked | Promise<Picked>,
  open: (picked: Picked) => Promise<void>,
): Promise<void> {
  let name = "The files";
  setState({ busy: "Opening" });
  try {
    const picked = await picking;
    if (!picked.loose) name = picked.name;
    await open(picked);
  } catch (error) {
    showError(`${name} could not be opened`, error);
  } finally {
    setState({ busy: undefined });
  }
}

/** They wait in their list, since placing them would stop any run that is under way. */
async function takeModels(picked: Picked): Promise<void> {
  const source = selectSource(getState());
  if (!source) {
    const lack = getState().shown ? "a project holds no frames" : "none is open";
    throw new Error(
      `Models are placed in a capture, and ${lack}. Open the capture first, or drop both together.`,
    );
  }
  const opened = await files.call((api) => api.openModels(picked, source));
  if (source !== selectSource(getState())) throw new Error("Another capture was opened meanwhile.");
  addModels(source, opened);
  setState({ error: undefined });
  // That panel covers the list.
  useEvaluations.setState({ open: false });
}

/** Models whose names leave a doubt wait, while a reconstruction shows the instances to choose from. */
function start(source: Source, opened?: OpenedModels): void {
  const studio = getState();
  // A project may carry settings that the panel does not show, so they do not pass to a capture.
  const settings = selectSource(studio) ? { ...selectSettings(studio), objects: {} } : studio.settings;
  const models = opened && addModels(source, opened);
  void startRun(requestOf(source, settings, models && canPlace(models) ? models : undefined));
}
