import type { ReactNode } from "react";
import { selectUnsavedCorrections, useStudio } from "../state/store.ts";
import { countLabel } from "./format.ts";

const keep = (): void => useStudio.setState({ pending: undefined });
const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

export function ConfirmReplace(): ReactNode {
  const pending = useStudio(({ pending }) => pending);
  const unsaved = useStudio(({ unsaved }) => unsaved.length);
  const isCorrected = useStudio(selectUnsavedCorrections);
  if (!pending) return null;
  const losses = [
    ...(unsaved > 0 ? [`${countLabel(unsaved, "result")} that you have not saved as a project`] : []),
    ...(isCorrected ? ["corrections that you have not saved as a capture"] : []),
  ];
  return (
    <ConfirmDiscard verb="Open" name={pending.name} onKeep={keep} onDiscard={pending.open}>
      {losses.length > 0
        ? `It will replace ${losses.join(", and ")}.`
        : "It will stop the run that is under way."}
    </ConfirmDiscard>
  );
}

interface ConfirmDiscardProps {
  verb: string;
  name: string;
  /** What would be lost. */
  children: string;
  onKeep(): void;
  onDiscard(): void;
}

export function ConfirmDiscard({ verb, name, children, onKeep, onDiscard }: ConfirmDiscardProps): ReactNode {
  return (
    <dialog className="panel" ref={showModal} onClose={onKeep} aria-labelledby="confirm-title">
      <h2 id="confirm-title">
        {verb} {name}?
      </h2>
      <p className="quiet">{children}</p>
      <div className="row">
        <button type="button" onClick={onKeep}>
          Keep my work
        </button>
        <button type="button" className="primary" onClick={onDiscard}>
          Discard and {verb.toLowerCase()}
        </button>
      </div>
    </dialog>
  );
}
