import type { ReactNode } from "react";
import { type Studio, selectUnsavedCorrections, useStudio } from "../state/store.ts";
import { countLabel } from "./format.ts";

const keep = (): void => useStudio.setState({ pending: undefined });
export const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

export function ConfirmReplace(): ReactNode {
  const pending = useStudio(({ pending }) => pending);
  const loss = useStudio(selectLoss);
  if (!pending) return null;
  const { verb, name, doubt, open } = pending;
  return (
    <ConfirmDiscard verb={verb} name={name} discard={loss ? undefined : verb} onKeep={keep} onDiscard={open}>
      {[doubt, loss ?? "It would open as new work, and nothing is lost."].filter(Boolean).join(" ")}
    </ConfirmDiscard>
  );
}

function selectLoss(studio: Studio): string | undefined {
  const { unsaved, autosaved, run } = studio;
  const losses = [
    ...(unsaved.length > 0 ? [countLabel(unsaved.length, "result")] : []),
    ...(selectUnsavedCorrections(studio) ? ["your corrections"] : []),
  ];
  if (!autosaved && losses.length > 0)
    return `It will replace ${losses.join(" and ")}, which neither this browser nor a project file holds.`;
  return run?.controller && "It will stop the run that is under way.";
}

interface ConfirmDiscardProps {
  verb: string;
  name: string;
  /** The button that goes ahead. */
  discard?: string;
  /** What would be lost. */
  children: string;
  onKeep(): void;
  onDiscard(): void;
}

export function ConfirmDiscard({
  verb,
  name,
  discard,
  children,
  onKeep,
  onDiscard,
}: ConfirmDiscardProps): ReactNode {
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
          {discard ?? `Discard and ${verb.toLowerCase()}`}
        </button>
      </div>
    </dialog>
  );
}
