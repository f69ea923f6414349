import type { ReactNode } from "react";
import { useStudio } from "../state/store.ts";
import { countLabel } from "./format.ts";

const keep = (): void => useStudio.setState({ pending: undefined });
const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

export function ConfirmReplace(): ReactNode {
  const pending = useStudio(({ pending }) => pending);
  const unsaved = useStudio(({ unsaved }) => unsaved.length);
  if (!pending) return null;
  return (
    <dialog className="panel" ref={showModal} onClose={keep} aria-labelledby="confirm-title">
      <h2 id="confirm-title">Open {pending.name}?</h2>
      <p className="quiet">
        {unsaved > 0
          ? `It will replace ${countLabel(unsaved, "result")} that you have not saved as a project.`
          : "It will stop the run that is under way."}
      </p>
      <div className="row">
        <button type="button" onClick={keep}>
          Keep my work
        </button>
        <button type="button" className="primary" onClick={pending.open}>
          Discard and open
        </button>
      </div>
    </dialog>
  );
}
