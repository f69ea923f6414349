import type { ReactNode } from "react";
import { FUSION_RULES, type FusionRule } from "../../flow/fusion-rules.ts";
import { PRESETS, type Preset, settingsSchema } from "../../pipeline/settings.ts";
import { chooseSettings } from "../state/run-actions.ts";
import { selectSettings, selectSource, useStudio } from "../state/store.ts";
import { NumberField } from "./fields.tsx";
import { Section } from "./parts.tsx";

const PRESET_HINTS: Record<Preset, string> = {
  best: "Measured where seen, else generated.",
  paper: "Scene-SAM3D's method, as published.",
};

export function RunSettings(): ReactNode {
  const settings = useStudio(selectSettings);
  const canRun = useStudio((studio) => Boolean(selectSource(studio)));
  return (
    <Section title="Settings">
      <fieldset className="fields" disabled={!canRun}>
        <PresetSwitch />
        <p className="quiet">
          {canRun
            ? PRESET_HINTS[settings.preset]
            : "A project holds no frames. Open its capture to run it with other settings."}
        </p>
        <label>
          Fusion
          <select
            value={settings.fusion}
            onChange={({ target }) => chooseSettings({ ...settings, fusion: target.value as FusionRule })}
          >
            {Object.entries(FUSION_RULES).map(([rule, label]) => (
              <option key={rule} value={rule}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <NumberField
          name="Seed"
          value={settings.seed}
          limits={settingsSchema.shape.seed}
          onCommit={(seed) => chooseSettings({ ...settings, seed })}
        />
        <NumberField
          name="Triangles"
          hint="The most that an object may have"
          value={settings.triangles}
          limits={settingsSchema.shape.triangles}
          onCommit={(triangles) => chooseSettings({ ...settings, triangles })}
        />
      </fieldset>
    </Section>
  );
}

export function PresetSwitch(): ReactNode {
  const { preset: current, seed, triangles } = useStudio(selectSettings);
  return (
    <fieldset className="segmented" aria-label="Preset">
      {Object.values(PRESETS).map((settings) => (
        <button
          key={settings.preset}
          type="button"
          title={PRESET_HINTS[settings.preset]}
          aria-pressed={settings.preset === current}
          onClick={() => chooseSettings({ ...settings, seed, triangles })}
        >
          {settings.preset}
        </button>
      ))}
    </fieldset>
  );
}
