import { create } from "zustand";
import { replaceWork } from "../state/file-actions.ts";
import { showError, useStudio } from "../state/store.ts";
import { asOpened, saveAgain } from "./autosave.ts";
import { listWork, removeWork, type WorkEntry } from "./database.ts";
import { claim, claimedIds } from "./locks.ts";
import { RELOADED_WORK } from "./open-work.ts";
import { WorkStore } from "./stored-work.ts";
import { showProject } from "./work.ts";

export const useRecent = create<{ entries: WorkEntry[]; open: string[]; problem?: string }>(() => ({
  entries: [],
  open: [],
}));

export async function refreshRecent(): Promise<void> {
  // Nothing is stored for an insecure page, which has no locks.
  if (!isSecureContext) return;
  try {
    useRecent.setState({ entries: await listWork(), open: await claimedIds(), problem: undefined });
  } catch (error) {
    useRecent.setState({ entries: [], problem: (error as Error).message });
  }
}

/** Brings back what this tab had open before it was reloaded, and says whether there was any. */
export function restoreWork(): boolean {
  if (RELOADED_WORK) void openStored(RELOADED_WORK, "Your work");
  return Boolean(RELOADED_WORK);
}

export function openRecent({ id, name }: WorkEntry): void {
  void replaceWork(name, () => openStored(id, name));
}

export async function deleteRecent({ id, name }: WorkEntry): Promise<void> {
  const release = await claim(id);
  try {
    if (!release) throw new Error("It is open in another tab.");
    await removeWork(id);
    saveAgain();
  } catch (error) {
    showError(`${name} could not be deleted`, error);
  } finally {
    release?.();
  }
  await refreshRecent();
}

async function openStored(id: string, name: string): Promise<void> {
  const { results, run } = useStudio.getState();
  useStudio.setState({ busy: "Opening" });
  try {
    const { project, source, store } = await WorkStore.open(id);
    const now = useStudio.getState();
    // The user has opened something else meanwhile.
    if (now.run?.source !== run?.source || (!run && now.results !== results)) return store.close();
    asOpened(() => {
      showProject(project, source);
      useStudio.setState({ unsaved: project.runs });
    }, store);
  } catch (error) {
    showError(`${name} could not be opened`, error);
  } finally {
    useStudio.setState({ busy: undefined });
  }
}
