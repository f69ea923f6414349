import { CircleAlert, CircleCheck, History, LoaderCircle, Save } from "lucide-react";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { create } from "zustand";
import { showModal } from "../panels/confirm-replace.tsx";
import { closeWork, saveProjectFile } from "../state/file-actions.ts";
import { useShortcuts } from "../state/shortcuts.ts";
import { useStudio } from "../state/store.ts";
import { type Autosave, useAutosave } from "./autosave.ts";
import { RecentWork } from "./recent-work.tsx";

const LOOKS = {
  untouched: { Icon: History, label: "Recent" },
  saving: { Icon: LoaderCircle, label: "Saving" },
  saved: { Icon: CircleCheck, label: "Saved" },
  failed: { Icon: CircleAlert, label: "Not saved" },
};
const CAPTURE_NOTES = {
  keeping: "The capture is being copied too.",
  kept: "The capture is kept too, so runs can go on.",
  "left out": "The capture does not fit. Drop it again to go on with runs after a reload.",
};
const SHORTCUTS = [{ keys: "Mod+S", name: "Save project", run: saveProjectFile }];

const useIsOpen = create(() => false);
export const showStorage = (): void => useIsOpen.setState(true, true);
const hideStorage = (): void => useIsOpen.setState(false, true);

export function SaveStatus(): ReactNode {
  const status = useAutosave();
  const canSave = useStudio(({ run, shown }) => Boolean(shown || run?.preview.survey?.summary));
  const isOpen = useIsOpen();
  useShortcuts("Project", SHORTCUTS);
  const state = status.state === "saved" && status.capture === "keeping" ? "saving" : status.state;
  const { Icon, label } = LOOKS[state ?? "untouched"];
  return (
    <>
      <button
        type="button"
        className="plain save-status"
        data-state={state}
        title={`${label}: show the work in this browser`}
        aria-haspopup="dialog"
        onClick={showStorage}
      >
        <Icon /> <span>{label}</span>
      </button>
      <button type="button" disabled={!canSave} onClick={saveProjectFile}>
        <Save /> <span>Save project</span>
      </button>
      {/* The top bar hides the labels of the buttons in it. */}
      {isOpen && createPortal(<StorageDialog status={status} />, document.body)}
    </>
  );
}

function StorageDialog({ status: { state, problem, capture } }: { status: Autosave }): ReactNode {
  const close = (): void => {
    hideStorage();
    closeWork();
  };
  return (
    <dialog
      className="panel storage"
      ref={showModal}
      // React passes on the closing of a dialog within.
      onClose={({ target, currentTarget }) => target === currentTarget && hideStorage()}
      aria-labelledby="storage-title"
    >
      <h2 id="storage-title">Saved in this browser</h2>
      <p className="quiet">
        {state
          ? (problem ?? "Every run and edit is saved here as you work.")
          : "This work is saved here once you change it."}{" "}
        {capture && CAPTURE_NOTES[capture]} Clearing the browser's data erases what is stored, so save a
        project to keep or share your work.
      </p>
      <RecentWork onOpen={hideStorage} />
      <div className="row">
        <button type="button" onClick={close}>
          Close this work
        </button>
        <button type="button" className="primary" onClick={hideStorage}>
          Done
        </button>
      </div>
    </dialog>
  );
}
