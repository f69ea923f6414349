import { CircleAlert, Info, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { countLabel } from "../panels/format.ts";
import { requestOf, startRun } from "../state/run-actions.ts";
import { useStudio } from "../state/store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { saveAgain, useAutosave } from "./autosave.ts";
import { showStorage } from "./save-status.tsx";

/** What the user should know of how their work is kept. */
export function WorkNotices(): ReactNode {
  const { problem, capture, isCopy, isRestored, id } = useAutosave();
  const unfinished = useStudio(({ run, shown }) => (!run && shown?.unfinished ? shown : undefined));
  const source = useStudio(({ source }) => source);
  const isBare = useStudio(({ adapter, shown, source, run }) => Boolean(adapter && shown && !source && !run));
  const isOnView = useWorkspace((workspace) => workspace === "reconstruct");
  if (!isOnView) return null;
  return (
    <>
      {problem && (
        <Note key={problem} isError title="Your latest changes are not saved in this browser">
          {problem} The last good save is intact. Make room, or save a project.
          <span className="row">
            <button type="button" onClick={showStorage}>
              Make room
            </button>
            <button type="button" onClick={saveAgain}>
              Try again
            </button>
          </span>
        </Note>
      )}
      {unfinished && (
        <Note title="This run was interrupted">
          It had made {countLabel(unfinished.objects.length, "object")}, which may not be placed or finished.{" "}
          {source ? (
            <span className="row">
              <button
                type="button"
                onClick={() => startRun(requestOf(source, unfinished.settings, unfinished.models))}
              >
                Finish the run
              </button>
            </span>
          ) : (
            "Drop its capture here to finish it."
          )}
        </Note>
      )}
      {isCopy && (
        <Note title="This work is open in another tab">What you change here is saved as a copy.</Note>
      )}
      {capture === "left out" && (
        <Note key={id} title="The capture does not fit in this browser">
          Your runs and edits are saved without it. After a reload, drop it again to go on.
        </Note>
      )}
      {isBare && isRestored && !unfinished && (
        <Note title="This work has no capture">
          Drop its capture here to inspect it further, or to run it again.
        </Note>
      )}
    </>
  );
}

function Note({
  title,
  isError,
  children,
}: {
  title: string;
  isError?: boolean;
  children: ReactNode;
}): ReactNode {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <div className={`panel notice work-notice${isError ? " error" : ""}`} role={isError ? "alert" : "note"}>
      {isError ? <CircleAlert /> : <Info />}
      <p>
        <strong>{title}</strong>
        {children}
      </p>
      <button type="button" className="plain" aria-label="Dismiss" onClick={() => setDismissed(true)}>
        <X />
      </button>
    </div>
  );
}
