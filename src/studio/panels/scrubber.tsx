import { Pause, Play, StepBack, StepForward } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useShortcuts } from "../state/shortcuts.ts";
import type { Mark } from "./plot.tsx";
import { Tool } from "./tool.tsx";

interface ScrubberProps {
  /** What is counted, such as "Step". It names the slider. */
  name: string;
  /** A whole number from `min` to `max`. */
  value: number;
  min?: number;
  max: number;
  onChange(value: number): void;
  marks?: Mark[];
  /** In place of "Step 3 of 25". */
  label?: string;
  /** How fast it plays. */
  perSecond?: number;
}

/** Plays, steps and drags through a sequence. */
export function Scrubber(props: ScrubberProps): ReactNode {
  const { name, value, min = 0, max, onChange, marks = [], perSecond = 8 } = props;
  const { label = `${name} ${value} of ${max}` } = props;
  const [playing, setPlaying] = useState(false);
  const goTo = (next: number): void => {
    setPlaying(false);
    onChange(Math.min(Math.max(next, min), max));
  };
  const toggle = (): void => {
    if (!playing && value >= max) onChange(min);
    setPlaying(!playing);
  };
  const advance = useEffectEvent(() => (value < max ? onChange(value + 1) : setPlaying(false)));
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, 1000 / perSecond);
    return () => clearInterval(timer);
  }, [playing, perSecond]);
  useShortcuts("Timeline", [
    { keys: "Space", name: "Play or pause", run: toggle },
    { keys: ",", name: "Step back", run: () => goTo(value - 1) },
    { keys: ".", name: "Step forward", run: () => goTo(value + 1) },
  ]);
  const share = (at: number): CSSProperties => ({ "--at": (at - min) / (max - min || 1) }) as CSSProperties;
  return (
    <div className="scrubber">
      <Tool icon={StepBack} name="Step back" shortcut="," compact onClick={() => goTo(value - 1)} />
      <Tool
        icon={playing ? Pause : Play}
        name={playing ? "Pause" : "Play"}
        shortcut="Space"
        compact
        onClick={toggle}
      />
      <Tool icon={StepForward} name="Step forward" shortcut="." compact onClick={() => goTo(value + 1)} />
      <div className="track">
        <input
          type="range"
          aria-label={name}
          aria-valuetext={label}
          {...{ min, max, value }}
          onChange={({ target }) => goTo(target.valueAsNumber)}
        />
        {marks.map(({ at, label }) => (
          <span key={`${at} ${label}`} className="mark" style={share(at)}>
            {label}
          </span>
        ))}
      </div>
      <span className="position">{label}</span>
    </div>
  );
}
