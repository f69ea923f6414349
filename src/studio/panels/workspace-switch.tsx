import type { ReactNode } from "react";
import { showWorkspace, useWorkspace, WORKSPACES } from "../state/workspace.ts";

export function WorkspaceSwitch(): ReactNode {
  const current = useWorkspace();
  return (
    <fieldset className="segmented workspace-switch" aria-label="Workspace">
      {WORKSPACES.map((workspace) => (
        <button
          key={workspace}
          type="button"
          aria-pressed={workspace === current}
          onClick={() => showWorkspace(workspace)}
        >
          {workspace}
        </button>
      ))}
    </fieldset>
  );
}
