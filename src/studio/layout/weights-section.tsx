import type { ReactNode } from "react";
import { MAX_LOSS_WEIGHT } from "../../layout/layout-settings.ts";
import { LOSS_TERMS, weighableTerms } from "../../layout/loss-terms.ts";
import { ChoiceField } from "../panels/fields.tsx";
import { LAYOUT_LABELS } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { chooseSettings } from "../state/run-actions.ts";
import { selectSettings, selectSource, useStudio } from "../state/store.ts";
import { DecimalField } from "./decimal-field.tsx";

/** The method and the weight of each of its terms. A change runs the layout again. */
export function WeightsSection(): ReactNode {
  const settings = useStudio(selectSettings);
  const canRun = useStudio((studio) => Boolean(selectSource(studio)));
  const { layoutMethod, lossWeights } = settings;
  const missing = Object.keys(lossWeights).filter((name) => !LOSS_TERMS.names.includes(name));
  const rows = [
    ...weighableTerms(layoutMethod).map(({ name, label, defaults, weight }) => ({
      name,
      label,
      usual: defaults[layoutMethod] ?? 0,
      weight,
    })),
    ...missing.map((name) => ({ name, label: `${name} (not loaded)`, usual: 0, weight: undefined })),
  ];
  const chosen = new Map(Object.entries(lossWeights));
  const weigh = (name: string, weight: number, usual: number): void => {
    const { [name]: _, ...others } = lossWeights;
    chooseSettings({ ...settings, lossWeights: weight === usual ? others : { ...others, [name]: weight } });
  };
  return (
    <Section title="Weights">
      <fieldset className="fields" disabled={!canRun}>
        <ChoiceField
          name="Method"
          value={layoutMethod}
          labels={LAYOUT_LABELS}
          onChange={(layoutMethod) => chooseSettings({ ...settings, layoutMethod })}
        />
        <div className="weight-fields">
          {rows.map(({ name, label, usual }) => (
            <DecimalField
              key={name}
              name={label}
              value={chosen.get(name) ?? usual}
              digits={6}
              min={0}
              max={MAX_LOSS_WEIGHT}
              disabled={!canRun}
              onCommit={(weight) => weigh(name, weight, usual)}
            />
          ))}
        </div>
        {rows.map(
          ({ name, label, weight }) =>
            weight !== undefined &&
            !chosen.get(name) && (
              <button key={name} type="button" onClick={() => weigh(name, weight, 0)}>
                Try {label} at {weight}
              </button>
            ),
        )}
        {chosen.size > 0 && (
          <button type="button" onClick={() => chooseSettings({ ...settings, lossWeights: {} })}>
            Reset the weights
          </button>
        )}
      </fieldset>
    </Section>
  );
}
