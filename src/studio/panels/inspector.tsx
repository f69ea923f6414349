import { Tabs } from "@base-ui/react/tabs";
import type { ReactNode } from "react";
import { CompareSection } from "../compare/compare-section.tsx";
import { RulerList } from "../editing/ruler-list.tsx";
import { MODE_KEYS, MODES, type Mode } from "../modes.ts";
import { showMode, useView } from "../state/view.ts";
import { ModePart } from "./mode-part.tsx";
import { ObjectDetails } from "./object-details.tsx";
import { RunList } from "./run-list.tsx";
import { RunSettings } from "./run-settings.tsx";
import { openSide } from "./side-panels.tsx";

/** Shows a mode's tab, even if the inspector was put away. */
export function inspect(mode: Mode): void {
  showMode(mode);
  openSide("right");
}

export const INSPECTOR_KEYS = MODE_KEYS.map((mode, i) => ({
  keys: String(i + 1),
  name: MODES[mode].name,
  run: () => inspect(mode),
}));

export function Inspector(): ReactNode {
  const mode = useView(({ mode }) => mode);
  const isComparing = useView(({ beside }) => Boolean(beside));
  return (
    <Tabs.Root value={mode} onValueChange={showMode} className="inspector">
      <Tabs.List className="tabs" aria-label="Inspect">
        {MODE_KEYS.map((key, i) => (
          <Tabs.Tab key={key} value={key} aria-keyshortcuts={String(i + 1)}>
            {MODES[key].name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={mode} value={mode} className="tab-panel">
        {mode === "object" && (
          <>
            <RulerList />
            {isComparing && <CompareSection />}
            <ObjectDetails />
            <RunSettings />
            <RunList />
            {!isComparing && <CompareSection />}
          </>
        )}
        <ModePart part="Panel" />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
