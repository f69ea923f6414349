import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type Box, boundsOf } from "../../geometry/box.ts";
import { vec3 } from "../../geometry/transform.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { Picked } from "../engine/source.ts";
import { fromInput } from "../files/picked-files.ts";
import { FilePicker } from "../panels/file-picker.tsx";
import { useView } from "../state/view.ts";
import { cropOnView, toCentimetres } from "./read-capture-form.ts";

/** Around an object: enough of the floor and the walls to stand it on. */
const CROP_MARGIN = [0.3, 0.3, 0.3];

export function Row({
  name,
  hint,
  children,
}: {
  name: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="option" aria-label={name}>
      <span>{name}</span>
      <div>{children}</div>
      {hint && <p className="quiet">{hint}</p>}
    </fieldset>
  );
}

interface NumbersProps {
  name: string;
  /** Each field's name, for people. It shows while the field is empty, unless there is a `placeholder`. */
  labels: string[];
  values?: readonly (number | undefined)[];
  placeholder?: string;
  required?: boolean;
}

export function Numbers({ labels, values, placeholder, ...input }: NumbersProps): ReactNode {
  return labels.map((label, i) => (
    <input
      {...input}
      key={label}
      type="number"
      step="any"
      aria-label={label}
      placeholder={placeholder ?? label}
      defaultValue={values?.[i]}
    />
  ));
}

export function Choice({
  name,
  label,
  choices,
  value,
  automatic,
}: {
  name: string;
  label: string;
  choices: readonly string[];
  value?: string;
  automatic?: string;
}): ReactNode {
  return (
    <select name={name} aria-label={label} defaultValue={value}>
      {automatic && <option value="">{automatic}</option>}
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

export function FolderChoice({
  label,
  picked,
  onChange,
}: {
  label: string;
  picked?: Picked;
  onChange(picked?: Picked): void;
}): ReactNode {
  return (
    <>
      <FilePicker input={{ webkitdirectory: "" }} onPick={(files) => onChange(fromInput(files))}>
        <span>{picked?.name ?? label}</span>
      </FilePicker>
      {picked && (
        <button
          type="button"
          className="plain"
          aria-label={`Clear ${picked.name}`}
          onClick={() => onChange(undefined)}
        >
          <X />
        </button>
      )}
    </>
  );
}

/** Lists the captures among the files, which only opening them tells. */
export function CaptureChoice({ picked, value }: { picked: Picked; value?: string }): ReactNode {
  const [folders, setFolders] = useState<readonly string[]>(value ? [value] : []);
  useEffect(() => {
    import("../engine/open-picked.ts")
      .then(({ openPicked }) => openPicked(picked))
      .catch((error: { folders?: string[] }) => error.folders && setFolders(error.folders));
  }, [picked]);
  return <Choice name="folder" label="Capture" choices={folders} value={value} />;
}

export function CropRows({ survey }: { survey: Survey }): ReactNode {
  const selected = useView(({ selected }) => selected);
  const [box, setBox] = useState(() => cropOnView(survey));
  const { positions, ids } = survey.points;
  const around = (): Box => {
    const chosen = positions.filter((_, i) => selected === undefined || ids[Math.floor(i / 3)] === selected);
    const { min, max } = boundsOf(chosen.length > 0 ? chosen : positions);
    return toCentimetres({ min: vec3.subtract(min, CROP_MARGIN), max: vec3.add(max, CROP_MARGIN) });
  };
  return (
    <>
      <Row name="Crop box">
        <button type="button" onClick={() => setBox(box ? undefined : around())}>
          {box
            ? "Remove the box"
            : `Start from the ${selected === undefined ? "whole scene" : "selected object"}`}
        </button>
      </Row>
      {box && (
        <>
          <Row name="From">
            <Numbers name="cropMin" labels={["x", "y", "z"]} values={box.min} required />
          </Row>
          <Row name="To" hint="Metres in the view, where y is the height.">
            <Numbers name="cropMax" labels={["x", "y", "z"]} values={box.max} required />
          </Row>
        </>
      )}
    </>
  );
}
