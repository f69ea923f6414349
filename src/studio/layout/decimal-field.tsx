import { NumberField } from "@base-ui/react/number-field";
import { type ReactNode, useState } from "react";

interface DecimalFieldProps {
  name: string;
  value: number;
  /** After the point. */
  digits: number;
  min?: number;
  max?: number;
  step?: number;
  disabled?: boolean;
  onCommit(value: number): void;
}

/** A number that counts once it is entered or left. */
export function DecimalField({ name, value, digits, onCommit, ...limits }: DecimalFieldProps): ReactNode {
  const rounded = Number(value.toFixed(digits)) + 0;
  const [typed, setTyped] = useState<number | null>();
  const commit = (entered: number | null): void => {
    setTyped(undefined);
    if (entered !== null && entered !== rounded) onCommit(entered);
  };
  return (
    <NumberField.Root
      value={typed === undefined ? rounded : typed}
      format={{ maximumFractionDigits: digits, useGrouping: false, signDisplay: "negative" }}
      onValueChange={setTyped}
      onValueCommitted={commit}
      // biome-ignore lint/a11y/noLabelWithoutControl: the input is its child
      render={<label className="decimal-field" />}
      {...limits}
    >
      <span className="quiet">{name}</span>
      <NumberField.Input onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()} />
    </NumberField.Root>
  );
}
