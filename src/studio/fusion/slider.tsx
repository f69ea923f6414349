import type { ReactNode } from "react";

interface SliderProps {
  name: string;
  value: number;
  max: number;
  step?: number;
  text: string;
  onChange(value: number): void;
}

export function Slider({ name, text, onChange, ...range }: SliderProps): ReactNode {
  return (
    <div className="fusion-field">
      {name}
      <span className="fusion-slider">
        <input
          type="range"
          aria-label={name}
          aria-valuetext={text}
          {...range}
          onChange={({ target }) => onChange(target.valueAsNumber)}
        />
        {text}
      </span>
    </div>
  );
}
