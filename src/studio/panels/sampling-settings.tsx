import type { ReactNode } from "react";
import { type Settings, settingsSchema } from "../../pipeline/settings.ts";
import { SELECTORS } from "../../selection/selectors.ts";
import { chooseSettings } from "../state/run-actions.ts";
import { ChoiceField, NumberField } from "./fields.tsx";
import { choicesOf } from "./format.ts";

const FIELDS = {
  helpers: ["Helpers", "The most views beside the anchor (M)"],
  steps: ["Steps", "Of each stage"],
  firstFusedStep: ["Fuse from", "The step at which helpers join, counted from 0"],
  fusedSteps: ["Fuse until", "The early stop: the first step that the anchor takes alone"],
} as const;

export function SamplingSettings({ settings }: { settings: Settings }): ReactNode {
  return (
    <details className="more-settings">
      <summary>Views and steps</summary>
      <div className="fields">
        <ChoiceField
          name="Views by"
          value={settings.selection}
          labels={choicesOf(SELECTORS, settings.selection)}
          onChange={(selection) => chooseSettings({ ...settings, selection })}
        />
        {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((key) => (
          <NumberField
            key={key}
            name={FIELDS[key][0]}
            hint={FIELDS[key][1]}
            value={settings[key]}
            limits={settingsSchema.shape[key]}
            onCommit={(value) => chooseSettings({ ...settings, [key]: value })}
          />
        ))}
      </div>
    </details>
  );
}
