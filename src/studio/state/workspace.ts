import { useEffect } from "react";
import { create } from "zustand";

export const WORKSPACES = ["reconstruct", "explore"] as const;
export type Workspace = (typeof WORKSPACES)[number];

/** The one on view. The other keeps its work, and goes on with it. */
export const useWorkspace = create<Workspace>(() => "reconstruct");
export const showWorkspace = (workspace: Workspace): void => useWorkspace.setState(workspace, true);

/** Has the browser ask before it closes the tab. */
export function useWarningBeforeLeaving(atRisk: boolean): void {
  useEffect(() => {
    if (!atRisk) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [atRisk]);
}
