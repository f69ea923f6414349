import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Section } from "../panels/parts.tsx";
import { Tool } from "../panels/tool.tsx";
import { useStudio } from "../state/store.ts";
import { lengthLabel, removeRuler, useMeasuring } from "./rulers.ts";

export function RulerList(): ReactNode {
  const rulers = useStudio(({ run, shown }) => (run ? undefined : shown?.rulers)) ?? [];
  const { on, start } = useMeasuring();
  if (!on && rulers.length === 0) return null;
  return (
    <Section title="Measurements" aside={rulers.length || undefined}>
      {on && (
        <p className="quiet" role="status">
          Click the {start ? "second" : "first"} point, on an object or the room.
        </p>
      )}
      <ul className="rows">
        {rulers.map((ruler) => (
          <li key={ruler.join()} className="with-action">
            <span className="name">
              {lengthLabel(ruler)}{" "}
              <span className="quiet">
                {(Math.abs(ruler[1][1] - ruler[0][1]) * 100).toFixed(1)} cm of height
              </span>
            </span>
            <Tool compact icon={X} name={`Remove ${lengthLabel(ruler)}`} onClick={() => removeRuler(ruler)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
