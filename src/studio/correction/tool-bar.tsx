import { Brush, Combine, Eraser, type LucideIcon, MousePointer2, Scissors, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Tool as ToolButton } from "../panels/tool.tsx";
import { useView } from "../state/view.ts";
import { type Correction, chooseTool, type Tool, useCorrection } from "./correction-state.ts";

export const TOOLS: { tool: Tool; name: string; shortcut: string; icon: LucideIcon }[] = [
  { tool: "select", name: "Select", shortcut: "V", icon: MousePointer2 },
  { tool: "add", name: "Add", shortcut: "A", icon: WandSparkles },
  { tool: "merge", name: "Merge", shortcut: "M", icon: Combine },
  { tool: "split", name: "Split", shortcut: "S", icon: Scissors },
  { tool: "paint", name: "Brush", shortcut: "B", icon: Brush },
  { tool: "erase", name: "Erase", shortcut: "E", icon: Eraser },
];

export function ToolBar(): ReactNode {
  const correction = useCorrection();
  const hasSelection = useView(({ selected }) => selected !== undefined);
  const { tool, brushRadius, busy, refusal } = correction;
  return (
    <div className="view-tools">
      <fieldset className="panel" aria-label="Tools">
        {TOOLS.map(({ tool: own, ...button }) => (
          <ToolButton key={own} {...button} on={own === tool} onClick={() => chooseTool(own)} />
        ))}
        <span className="divider" />
        <input
          type="range"
          aria-label="Brush size"
          title="Brush size"
          min={2}
          max={60}
          value={brushRadius}
          disabled={tool !== "paint" && tool !== "erase"}
          onChange={({ target }) => useCorrection.setState({ brushRadius: target.valueAsNumber })}
        />
      </fieldset>
      <p
        role="status"
        aria-label="Editor"
        aria-busy={Boolean(busy)}
        className={refusal ? "refusal" : "quiet"}
      >
        {busy ? busyLabel(busy) : (refusal ?? hintFor(correction, hasSelection))}
      </p>
    </div>
  );
}

function busyLabel({ doing, fraction }: NonNullable<Correction["busy"]>): string {
  return `${doing}… ${fraction ? `${Math.floor(fraction * 100)}%` : ""}`;
}

function hintFor({ tool, firstClick }: Correction, hasSelection: boolean): string {
  return {
    select: "Click an object, in the frame or in 3D.",
    add: `Click a thing to make it an object.${hasSelection ? " Shift-click gives it to the selected one." : ""}`,
    merge: hasSelection ? "Click the object to merge into the selected one." : "Click the object to keep.",
    split: firstClick ? "Now click the part to take out." : "Click the part that stays.",
    paint: hasSelection
      ? "Drag in the frame to add to the selected object. Esc starts a new one."
      : "Drag in the frame to paint a new object.",
    erase: `Drag in the frame to erase from ${hasSelection ? "the selected object" : "any object"}.`,
  }[tool];
}
