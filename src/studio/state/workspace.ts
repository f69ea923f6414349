import { useEffect } from "react";
import { create } from "zustand";

export const WORKSPACES = ["reconstruct", "explore"] as const;
export type Workspace = (typeof WORKSPACES)[number];

/** The one on view. The other keeps its work, and goes on with it. */
export const useWorkspace = create<Workspace>(() => "reconstruct");
export const showWorkspace = (workspace: Workspace): void => useWorkspace.setState(workspace, true);

/** Whether a key press is meant for the workspace, and not for a field or the browser. */
export function isShortcut(
  workspace: Workspace,
  { target, ctrlKey, metaKey, altKey }: KeyboardEvent,
): boolean {
  const taken = ctrlKey || metaKey || altKey || (target as Element).closest("input, select, dialog");
  return !taken && useWorkspace.getState() === workspace;
}

/** `shortcuts` are by the key's name in lower case. */
export function useKeys(workspace: Workspace, shortcuts: Record<string, () => void>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (isShortcut(workspace, event)) shortcuts[event.key.toLowerCase()]?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [workspace, shortcuts]);
}

/** Has the browser ask before it closes the tab. */
export function useWarningBeforeLeaving(atRisk: boolean): void {
  useEffect(() => {
    if (!atRisk) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [atRisk]);
}
