import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { objectLabel } from "../panels/format.ts";
import { Section, Swatch } from "../panels/parts.tsx";
import { select, useView } from "../state/view.ts";
import { useCorrection, useNames } from "./correction-state.ts";
import { applyEdit, deleteSelected } from "./edit-actions.ts";
import { showBestFrame } from "./editor-session.ts";
import { idColour } from "./id-colour.ts";

const MAX_NAME_LENGTH = 200;

export function MaskList(): ReactNode {
  const names = useNames();
  const selected = useView(({ selected }) => selected);
  const choose = (id: number): void => {
    if (useCorrection.getState().tool === "merge" && selected && selected !== id)
      void applyEdit({ kind: "merge", id, into: selected });
    else {
      select(id);
      showBestFrame(id);
    }
  };
  const objects = Object.entries(names).map(([id, name]) => ({ id: Number(id), name }));
  return (
    <>
      <Section title="Masks" aside={objects.length}>
        {objects.length === 0 && <p className="quiet">There is no object yet. Choose Add, and click one.</p>}
        <ul className="rows">
          {objects.map((object) => (
            <li key={object.id}>
              <button type="button" aria-pressed={object.id === selected} onClick={() => choose(object.id)}>
                <Swatch colour={`rgb(${idColour(object.id).join(" ")})`} />
                <span className="name">{objectLabel(object)}</span>
                {object.name && <span className="quiet">{object.id}</span>}
              </button>
            </li>
          ))}
        </ul>
      </Section>
      {selected !== undefined && selected in names && <Selected id={selected} name={names[selected]} />}
    </>
  );
}

function Selected({ id, name }: { id: number; name: string }): ReactNode {
  return (
    <Section title="Selected" aside={id}>
      <input
        key={`${id} ${name}`}
        aria-label="Name"
        placeholder="Name"
        defaultValue={name}
        maxLength={MAX_NAME_LENGTH}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        onBlur={({ target }) =>
          target.value.trim() !== name && applyEdit({ kind: "rename", id, name: target.value })
        }
      />
      <button type="button" title="Delete (Del)" onClick={deleteSelected}>
        <Trash2 /> Delete
      </button>
    </Section>
  );
}
