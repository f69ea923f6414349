import { groups } from "d3-array";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { currentShortcuts, useShortcuts } from "../state/shortcuts.ts";
import { toggleSides } from "./side-panels.tsx";
import { Keys } from "./tool.tsx";

const useIsOpen = create(() => false);
const close = (): void => useIsOpen.setState(false, true);
const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();
export const showShortcuts = (): void => useIsOpen.setState(true, true);

const SHORTCUTS = [
  { keys: "\\", name: "Hide or show the panels", run: toggleSides },
  { keys: "?", name: "This sheet", run: showShortcuts },
];

/** Lists the shortcuts that work on the screen that is on view. */
export function ShortcutSheet(): ReactNode {
  useShortcuts("Window", SHORTCUTS, "any");
  if (!useIsOpen()) return null;
  return (
    <dialog
      className="panel shortcut-sheet"
      ref={showModal}
      onClose={close}
      aria-label="Shortcuts"
      closedby="any"
    >
      <header>
        <h2>Shortcuts</h2>
        <button type="button" className="plain icon" aria-label="Close" onClick={close}>
          <X />
        </button>
      </header>
      <div>
        {groups(currentShortcuts(), ({ title }) => title).map(([title, shortcuts]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(({ keys, name }) => (
                <div key={`${keys} ${name}`}>
                  <dt>{name}</dt>
                  <dd>
                    <Keys keys={keys} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </dialog>
  );
}
