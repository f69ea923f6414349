import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { AXES } from "../../../capture/check/import-options.ts";
import { exploreSettingsSchema, TYPICAL_DEPTH_NOISE } from "../../../exploration/settings.ts";
import { STRATEGIES, type StrategyName } from "../../../planning/strategies.ts";
import { ChoiceField, NumberField } from "../../panels/fields.tsx";
import { Section } from "../../panels/parts.tsx";
import { roomPlace } from "../state/file-actions.ts";
import { explorePlace } from "../state/run-actions.ts";
import { chooseExploreSettings, chooseOptions, selectSession, useExplore } from "../state/store.ts";

const { shape } = exploreSettingsSchema;
const SIZES = Object.fromEntries(
  ["96x54", "160x90", "320x180", "640x360", "1200x680"].map((size) => [size, size.replace("x", " × ")]),
);
/** By the camera's height in metres. */
const MOTIONS = { 0: "Fly", 0.5: "Drive at 0.5 m", 1.25: "Drive at 1.25 m" };
const UNITS = { 1: "Metres", 0.01: "Centimetres", 0.001: "Millimetres", 0.3048: "Feet", 0.0254: "Inches" };
const UPS: Record<string, number[] | undefined> = { Auto: undefined, ...AXES };
const UP_LABELS = Object.fromEntries(Object.keys(UPS).map((name) => [name, name]));
const STRATEGY_LABELS = Object.fromEntries(
  Object.entries(STRATEGIES).map(([name, { label }]) => [
    name,
    name === "best" ? "Best" : `${name}: ${label}`,
  ]),
) as Record<StrategyName, string>;

/** What decides how long a run takes. */
export function BudgetFields(): ReactNode {
  const { frames, width, height } = useExplore(({ options }) => options.settings);
  const chooseSize = (size: string): void => {
    const [width, height] = size.split("x").map(Number);
    chooseExploreSettings({ width, height });
  };
  return (
    <>
      <NumberField
        name="Frames"
        hint="The most that the agent may take"
        value={frames}
        limits={shape.frames}
        onCommit={(frames) => chooseExploreSettings({ frames })}
      />
      <ChoiceField name="Size" value={`${width}x${height}`} labels={SIZES} onChange={chooseSize} />
    </>
  );
}

export function ExploreSettings(): ReactNode {
  const { settings, metresPerUnit, holdOut } = useExplore(({ options }) => options);
  const place = useExplore(({ place }) => place);
  const onView = useExplore((explore) => selectSession(explore)?.request.place.name);
  if (!place) return null;
  return (
    <Section title="Settings" aside={`for ${place.name === onView ? "the next run" : place.name}`}>
      <div className="fields">
        {"room" in place && (
          <NumberField
            name="Room"
            hint="Each number gives another room"
            value={place.room}
            limits={shape.seed}
            onCommit={(room) => useExplore.setState({ place: roomPlace(room) })}
          />
        )}
        {"world" in place && (
          <ChoiceField<string>
            name="Unit"
            value={String(metresPerUnit)}
            labels={UNITS}
            onChange={(unit) => chooseOptions({ metresPerUnit: Number(unit) })}
          />
        )}
        {"world" in place && (
          <ChoiceField
            name="Up"
            value={Object.keys(UPS).find((name) => UPS[name] === settings.up) ?? "Auto"}
            labels={UP_LABELS}
            onChange={(name) => chooseExploreSettings({ up: UPS[name] })}
          />
        )}
        {!("capture" in place) && (
          <>
            <BudgetFields />
            <ChoiceField<string>
              name="Motion"
              value={String(settings.driveHeight ?? 0)}
              labels={MOTIONS}
              onChange={(metres) => chooseExploreSettings({ driveHeight: Number(metres) || undefined })}
            />
            <ChoiceField
              name="Strategy"
              value={settings.strategy}
              labels={STRATEGY_LABELS}
              onChange={(strategy) => chooseExploreSettings({ strategy })}
            />
          </>
        )}
        <NumberField
          name="Seed"
          value={settings.seed}
          limits={shape.seed}
          onCommit={(seed) => chooseExploreSettings({ seed })}
        />
        {"capture" in place ? (
          <Check on={holdOut} onChange={(holdOut) => chooseOptions({ holdOut })}>
            Score on every eighth frame
          </Check>
        ) : (
          <Check
            on={settings.depthNoise > 0}
            onChange={(on) => chooseExploreSettings({ depthNoise: on ? TYPICAL_DEPTH_NOISE : 0 })}
          >
            Sensor noise
          </Check>
        )}
        <button type="button" onClick={() => explorePlace(place)}>
          <Play /> Run with these settings
        </button>
      </div>
    </Section>
  );
}

function Check({
  on,
  onChange,
  children,
}: {
  on: boolean;
  onChange(on: boolean): void;
  children: string;
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={on} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
