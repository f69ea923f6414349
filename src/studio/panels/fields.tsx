import { X } from "lucide-react";
import type { ReactNode } from "react";
import { FilePicker } from "./file-picker.tsx";

interface NumberFieldProps {
  name: string;
  hint?: string;
  value: number;
  limits: Record<"minValue" | "maxValue", number | null>;
  onCommit(value: number): void;
}

/** A whole number, which counts once it is entered or left. One that is out of range is put back. */
export function NumberField({ name, hint, value, limits, onCommit }: NumberFieldProps): ReactNode {
  const commit = (input: HTMLInputElement): void => {
    if (input.reportValidity() && input.valueAsNumber !== value) onCommit(input.valueAsNumber);
  };
  return (
    <label title={hint}>
      {name}
      <input
        key={value}
        type="number"
        required
        min={limits.minValue ?? undefined}
        max={limits.maxValue ?? undefined}
        defaultValue={value}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(currentTarget)}
        onBlur={({ target }) => {
          if (target.checkValidity()) commit(target);
          else target.valueAsNumber = value;
        }}
      />
    </label>
  );
}

interface ChoiceFieldProps<Choice extends string> {
  name: string;
  value: Choice;
  labels: Record<Choice, string>;
  onChange(value: Choice): void;
}

export function ChoiceField<Choice extends string>({
  name,
  value,
  labels,
  onChange,
}: ChoiceFieldProps<Choice>): ReactNode {
  return (
    <label>
      {name}
      <select value={value} onChange={({ target }) => onChange(target.value as Choice)}>
        {Object.entries<string>(labels).map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

interface FileFieldProps {
  name: string;
  extension: string;
  file?: File;
  onChange(file?: File): void;
}

export function FileField({ name, extension, file, onChange }: FileFieldProps): ReactNode {
  return (
    <div className="file-field">
      {name}
      <FilePicker
        aria-label={`${name} file`}
        input={{ accept: extension }}
        onPick={([picked]) => onChange(picked)}
      >
        <span className={file ? undefined : "quiet"}>{file?.name ?? `Choose a file (${extension})`}</span>
      </FilePicker>
      {file && (
        <button
          type="button"
          className="plain"
          aria-label={`Clear ${name}`}
          onClick={() => onChange(undefined)}
        >
          <X />
        </button>
      )}
    </div>
  );
}
