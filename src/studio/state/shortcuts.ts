import { useEffect, useId, useRef } from "react";
import { create } from "zustand";
import { useStudio } from "./store.ts";
import { useWorkspace, type Workspace } from "./workspace.ts";

export interface Shortcut {
  /** Such as "F", "Shift+F", "Mod+Z" (Ctrl, or ⌘ on a Mac), "Space" or "ArrowLeft". Spaces part alternatives. */
  keys: string;
  name: string;
  /** Absent where the keys are only listed, because they are held or are the pointer's. */
  run?(): void;
}

/** A workspace, the mask editor that covers one, or all of them. */
export type Screen = Workspace | "correct" | "any";

interface Group {
  id: string;
  title: string;
  screen: Screen;
  shortcuts: { current: Shortcut[] };
}

/** Every shortcut that works now, which is what the sheet lists. Of two with the same keys, the later wins. */
const useGroups = create<Group[]>(() => []);

/** Puts shortcuts in the table while the component is mounted. The list may be new on every render. */
export function useShortcuts(title: string, list: Shortcut[], screen: Screen = "reconstruct"): void {
  const id = useId();
  const shortcuts = useRef(list);
  useEffect(() => {
    shortcuts.current = list;
  });
  useEffect(() => {
    useGroups.setState((groups) => [...groups, { id, title, screen, shortcuts }], true);
    return () => useGroups.setState((groups) => groups.filter((group) => group.id !== id), true);
  }, [id, title, screen]);
}

export function currentScreen(): Screen {
  const workspace = useWorkspace.getState();
  return workspace === "reconstruct" && useStudio.getState().correcting ? "correct" : workspace;
}

export function currentShortcuts(): (Shortcut & { title: string })[] {
  return useGroups
    .getState()
    .filter(({ screen }) => screen === "any" || screen === currentScreen())
    .flatMap(({ title, shortcuts }) => shortcuts.current.map((shortcut) => ({ ...shortcut, title })));
}

/** Whether the focused control has a use of its own for the key. */
export function isTaken({ target, key }: KeyboardEvent): boolean {
  const within = (selectors: string): boolean => Boolean((target as Element).closest?.(selectors));
  if (within("input:not([type=range], [type=checkbox], [type=radio]), textarea, select")) return true;
  if (within("dialog, [role=dialog], [role=menu]")) return true;
  if (/^(Arrow|Home|End)/.test(key)) return within("input, [role=tablist], [role=separator], [role=listbox]");
  return (key === " " || key === "Enter") && within("button, a, summary, input");
}

/** A press as `Shortcut.keys` would spell it, in lower case. A symbol already tells whether Shift was held. */
export function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const shifted = shiftKey && /^([a-z ]|\w\w+)$/i.test(key);
  return `${ctrlKey || metaKey ? "mod+" : ""}${shifted ? "shift+" : ""}${key === " " ? "space" : key.toLowerCase()}`;
}

export function runShortcut(event: KeyboardEvent): void {
  // AltGr types the brackets on many layouts, and Windows reports it as Ctrl and Alt.
  const typed = event.getModifierState("AltGraph");
  if ((event.altKey && !typed) || (event.defaultPrevented && event.key !== "Escape") || isTaken(event))
    return;
  const chord = typed ? event.key : chordOf(event);
  const shortcut = currentShortcuts().findLast(
    ({ keys, run }) => run && keys.toLowerCase().split(" ").includes(chord),
  );
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.();
}
