import { Dices, Eye, EyeOff, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { settingsFor } from "../../pipeline/object-settings.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { objectSettingsSchema, settingsSchema } from "../../pipeline/settings.ts";
import { selectCanAsk } from "../engine/ask.ts";
import { objectLabel, objectSettingsLabel } from "../panels/format.ts";
import { Hint } from "../panels/tool.tsx";
import { chooseObjectSettings } from "../state/run-actions.ts";
import { type Studio, useStudio } from "../state/store.ts";
import { deleteObject, editObject, toggleHidden } from "./edits.ts";

const MAX_NAME_LENGTH = 200;
const NO_OWN_SETTINGS = Object.fromEntries(
  Object.keys(objectSettingsSchema.shape).map((key) => [key, undefined]),
);

const canRegenerate = (studio: Studio, id: number): boolean =>
  selectCanAsk(studio) &&
  !studio.shown?.models &&
  !studio.shown?.objects.some((object) => object.id === id && object.locked);

/** Generates the object again, from a seed that no run has given it. */
export function regenerate(id: number): void {
  const studio = useStudio.getState();
  if (!canRegenerate(studio, id)) return;
  const seeds = studio.results.map(({ settings }) => settingsFor(settings, id).seed);
  chooseObjectSettings(id, {
    seed: (Math.max(...seeds) + 1) % (settingsSchema.shape.seed.maxValue as number),
  });
}

export function ObjectActions({ object }: { object: SceneObject }): ReactNode {
  const { id, name, hidden } = object;
  const canRun = useStudio((studio) => canRegenerate(studio, id));
  const own = useStudio(({ shown }) => shown?.settings.objects[id]);
  return (
    <div className="fields">
      <label>
        Name
        <input
          id="object-name"
          key={`${id} ${name}`}
          defaultValue={name}
          placeholder={objectLabel({ id, name: "" })}
          maxLength={MAX_NAME_LENGTH}
          onKeyDown={({ key, currentTarget }) => {
            if (key === "Escape") currentTarget.value = name;
            if (key === "Escape" || key === "Enter") currentTarget.blur();
          }}
          onBlur={({ target }) =>
            target.value.trim() !== name && editObject(id, { name: target.value.trim() }, "Rename")
          }
        />
      </label>
      <div className="object-actions">
        <Hint name="Generate it again from another seed" shortcut="N">
          <button type="button" disabled={!canRun} onClick={() => regenerate(id)}>
            <Dices /> Regenerate
          </button>
        </Hint>
        <button type="button" onClick={() => toggleHidden(id)}>
          {hidden ? <Eye /> : <EyeOff />} {hidden ? "Show" : "Hide"}
        </button>
        <button type="button" onClick={() => deleteObject(id)}>
          <Trash2 /> Delete
        </button>
      </div>
      {own && (
        <p className="with-action quiet">
          <span className="name wraps">Its own settings: {objectSettingsLabel(own)}</span>
          <button type="button" disabled={!canRun} onClick={() => chooseObjectSettings(id, NO_OWN_SETTINGS)}>
            Reset
          </button>
        </p>
      )}
    </div>
  );
}
