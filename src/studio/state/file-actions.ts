import { PROJECT_EXTENSION } from "../../project/extension.ts";
import type { OpenedModels, Result } from "../engine/model.ts";
import type { Picked, Source } from "../engine/source.ts";
import { download, files } from "../files/files.ts";
import { canPlace } from "./assignment.ts";
import { useEvaluations } from "./evaluation.ts";
import { addModels } from "./models.ts";
import { requestOf, showResult, startRun } from "./run-actions.ts";
import { resultSources } from "./sources.ts";
import { selectAtRisk, selectSettings, selectSource, showError, useStudio } from "./store.ts";
import { select } from "./view.ts";

const ENDINGS = { saveProject: PROJECT_EXTENSION, saveGlb: ".glb", saveSplats: "-splats.zip" };

const { getState, setState } = useStudio;
let openings = 0;

export function openCapture(source: Source): void {
  openings++;
  replaceWork(source.name, () => start(source));
}

export function openResult(scene: Result, source?: Source, onOpened?: () => void): void {
  openings++;
  replaceWork(scene.survey.name, () => {
    if (source) resultSources.set(scene, source);
    setState({ results: [scene], unsaved: [] });
    showResult(scene);
    onOpened?.();
  });
}

/** Opens a project, starts on a capture, or takes models. Nothing changes until the files are known to be good. */
export function openFiles(picking: Picked | Promise<Picked>): Promise<void> {
  return opening(picking, async (picked) => {
    const turn = ++openings;
    const [{ file }, ...others] = picked.files;
    const replace = (name: string, open: () => void): void => {
      if (turn === openings) replaceWork(name, open);
    };
    if (others.length === 0 && file.name.toLowerCase().endsWith(PROJECT_EXTENSION)) {
      const scene = await files.call((api) => api.openProject(file));
      return replace(picked.name, () => {
        setState({ source: undefined, results: [scene], unsaved: [] });
        showResult(scene);
      });
    }
    const { capture, models } = await files.call((api) => api.sortDrop(picked));
    if (!capture) return takeModels(picked);
    const opened = models && (await files.call((api) => api.openModels(models, capture)));
    replace(capture.name, () => start(capture, opened));
  });
}

export const openModelFiles = (picked: Picked): Promise<void> => opening(picked, takeModels);

export async function save(kind: keyof typeof ENDINGS): Promise<void> {
  const scene = getState().shown;
  if (!scene) return;
  const name = `${scene.survey.name}-${scene.models ? "placed" : scene.settings.preset}${ENDINGS[kind]}`;
  setState({ busy: "Saving" });
  try {
    download(await files.call((api) => api[kind](scene)), name);
    if (kind === "saveProject")
      setState(({ unsaved }) => ({ unsaved: unsaved.filter((other) => other !== scene) }));
  } catch (error) {
    showError(`${name} could not be saved`, error);
  } finally {
    setState({ busy: undefined });
  }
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

function replaceWork(name: string, replace: () => void): void {
  const open = (): void => {
    setState({ pending: undefined, error: undefined, draft: undefined, correcting: false });
    select(undefined);
    replace();
  };
  if (selectAtRisk(getState())) setState({ pending: { name, open } });
  else open();
}
