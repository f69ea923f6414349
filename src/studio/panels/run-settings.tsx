import type { ReactNode } from "react";
import { RULES } from "../../flow/fusion-rules.ts";
import { PRESETS, type Preset, settingsSchema } from "../../pipeline/settings.ts";
import { withPack } from "../../pipeline/with-pack.ts";
import { PackChoice } from "../packs/pack-choice.tsx";
import { chooseSettings, generateObjects } from "../state/run-actions.ts";
import { selectModels, selectSettings, selectSource, useStudio } from "../state/store.ts";
import { CopyCommand } from "./copy-command.tsx";
import { ChoiceField, NumberField } from "./fields.tsx";
import { choicesOf, LAYOUT_LABELS } from "./format.ts";
import { Section } from "./parts.tsx";
import { SamplingSettings } from "./sampling-settings.tsx";

const PRESET_HINTS: Record<Preset, string> = {
  best: "Measured where seen, else generated.",
  paper: "Scene-SAM3D's method, as published.",
};

export function RunSettings(): ReactNode {
  const settings = useStudio(selectSettings);
  const canRun = useStudio((studio) => Boolean(selectSource(studio)));
  const placing = useStudio((studio) => Boolean(selectModels(studio)));
  const hint = (): string => {
    if (!canRun) return "A project holds no frames. Open its capture to run it with other settings.";
    return placing ? "Places your own models." : PRESET_HINTS[settings.preset];
  };
  return (
    <Section title="Settings">
      <fieldset className="fields" disabled={!canRun}>
        <PresetSwitch />
        <p className="quiet">{hint()}</p>
        {!placing && (
          <div className="pack-field">
            Model
            <PackChoice />
          </div>
        )}
        {!placing && (
          <ChoiceField
            name="Fusion"
            value={settings.fusion}
            labels={choicesOf(RULES, settings.fusion)}
            onChange={(fusion) => chooseSettings({ ...settings, fusion })}
          />
        )}
        <ChoiceField
          name="Layout"
          value={settings.layoutMethod}
          labels={LAYOUT_LABELS}
          onChange={(layoutMethod) => chooseSettings({ ...settings, layoutMethod })}
        />
        <NumberField
          name="Seed"
          value={settings.seed}
          limits={settingsSchema.shape.seed}
          onCommit={(seed) => chooseSettings({ ...settings, seed })}
        />
        {placing ? (
          <>
            <label
              className="check"
              title="Gauss-Newton may change a mesh's proportions. Splats keep theirs."
            >
              <input
                type="checkbox"
                checked={settings.stretch}
                disabled={settings.layoutMethod !== "gauss-newton"}
                onChange={({ target }) => chooseSettings({ ...settings, stretch: target.checked })}
              />
              Per-axis scale
            </label>
            <button type="button" onClick={generateObjects}>
              Generate objects instead
            </button>
          </>
        ) : (
          <NumberField
            name="Triangles"
            hint="The most that an object may have"
            value={settings.triangles}
            limits={settingsSchema.shape.triangles}
            onCommit={(triangles) => chooseSettings({ ...settings, triangles })}
          />
        )}
        <NumberField
          name="Megapixels"
          hint="Of all frames together. Fewer take less GPU memory."
          value={settings.megapixels}
          limits={settingsSchema.shape.megapixels}
          onCommit={(megapixels) => chooseSettings({ ...settings, megapixels })}
        />
        {!placing && <SamplingSettings settings={settings} />}
      </fieldset>
      <CopyCommand />
    </Section>
  );
}

export function PresetSwitch(): ReactNode {
  const {
    preset: current,
    seed,
    triangles,
    megapixels,
    pack,
    distilled,
    objects,
  } = useStudio(selectSettings);
  return (
    <fieldset className="segmented" aria-label="Preset">
      {Object.values(PRESETS).map((settings) => (
        <button
          key={settings.preset}
          type="button"
          title={PRESET_HINTS[settings.preset]}
          aria-pressed={settings.preset === current}
          onClick={() =>
            chooseSettings(withPack({ ...settings, seed, triangles, megapixels, objects }, pack, distilled))
          }
        >
          {settings.preset}
        </button>
      ))}
    </fieldset>
  );
}
