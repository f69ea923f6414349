import { useEffect, useEffectEvent } from "react";
import { currentScreen, isTaken, type Screen } from "./shortcuts.ts";

/** From -1 to 1, by which of two keys is held. Keys go by their place (`KeyW`), whatever the layout. */
export type KeyAxis = (more: string, less: string) => number;

/** Tells of each change in which of `codes` are held; with none held, it gives no axis. */
export function useHeldKeys(
  screen: Screen,
  codes: RegExp | undefined,
  onChange: (axis: KeyAxis | undefined, shift: boolean) => void,
): void {
  const onHeld = useEffectEvent(onChange);
  useEffect(() => {
    if (!codes) return;
    const held = new Set<string>();
    const axis: KeyAxis = (more, less) => Number(held.has(more)) - Number(held.has(less));
    const tell = (shift: boolean): void => onHeld(held.size > 0 ? axis : undefined, shift);
    const letGo = (): void => {
      held.clear();
      tell(false);
    };
    const press = (event: KeyboardEvent): void => {
      const { code, key, repeat, shiftKey, ctrlKey, metaKey, altKey } = event;
      // A Mac sends nothing for a key that is let go under ⌘.
      if (metaKey && held.size > 0) letGo();
      if (key === "Shift" && held.size > 0) tell(true);
      if (!codes.test(code) || ctrlKey || metaKey || altKey || event.defaultPrevented) return;
      if (isTaken(event) || currentScreen() !== screen) return;
      event.preventDefault();
      held.add(code);
      if (!repeat) tell(shiftKey);
    };
    const release = ({ code, key, shiftKey }: KeyboardEvent): void => {
      if (held.delete(code) || (key === "Shift" && held.size > 0)) tell(shiftKey);
    };
    const listeners = new AbortController();
    addEventListener("keydown", press, listeners);
    addEventListener("keyup", release, listeners);
    // A key that is let go in another window sends nothing here.
    addEventListener("blur", letGo, listeners);
    return () => listeners.abort();
  }, [screen, codes]);
}
