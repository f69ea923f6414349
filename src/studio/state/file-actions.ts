import { PROJECT_EXTENSION } from "../../project/extension.ts";
import { type Picked, SAMPLE, type Source } from "../engine/source.ts";
import { download, files } from "../files/files.ts";
import { showResult, startRun } from "./run-actions.ts";
import { selectAtRisk, selectSettings, selectSource, showError, useStudio } from "./store.ts";
import { select } from "./view.ts";

const ENDINGS = { saveProject: PROJECT_EXTENSION, saveGlb: ".glb", saveSplats: "-splats.zip" };

const { getState, setState } = useStudio;
let openings = 0;

export function openSample(): void {
  openings++;
  // A copy, so that it counts as a new capture even where the sample is open already.
  replaceWork(SAMPLE.name, () => reconstruct({ ...SAMPLE }));
}

/** Opens a project, or starts on a capture. Nothing is replaced until the files are known to be good. */
export async function openFiles(picking: Picked | Promise<Picked>): Promise<void> {
  const opening = ++openings;
  let name = "The files";
  setState({ busy: "Opening" });
  try {
    const picked = await picking;
    name = picked.name;
    const open = await prepare(picked);
    if (opening === openings) replaceWork(name, open);
  } catch (error) {
    showError(`${name} could not be opened`, error);
  } finally {
    setState({ busy: undefined });
  }
}

export async function save(kind: keyof typeof ENDINGS): Promise<void> {
  const scene = getState().shown;
  if (!scene) return;
  const name = `${scene.survey.name}-${scene.settings.preset}${ENDINGS[kind]}`;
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

/** Reads or checks the files, and gives the step that puts them on screen. */
async function prepare(picked: Picked): Promise<() => void> {
  const [{ file }, ...others] = picked.files;
  if (others.length > 0 || !file.name.toLowerCase().endsWith(PROJECT_EXTENSION)) {
    await files.call((api) => api.checkCapture(picked));
    return () => reconstruct(picked);
  }
  const scene = await files.call((api) => api.openProject(file));
  return () => {
    setState({ source: undefined, results: [scene], unsaved: [] });
    showResult(scene);
  };
}

function reconstruct(source: Source): void {
  const studio = getState();
  // A project may carry settings that the panel does not show, so they do not pass to a capture.
  void startRun(source, selectSource(studio) ? selectSettings(studio) : studio.settings);
}

function replaceWork(name: string, replace: () => void): void {
  const open = (): void => {
    setState({ pending: undefined, error: undefined });
    select(undefined);
    replace();
  };
  if (selectAtRisk(getState())) setState({ pending: { name, open } });
  else open();
}
