import { PanelLeft, PanelRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { PanelImperativeHandle, PanelProps } from "react-resizable-panels";
import { create } from "zustand";
import { Tool } from "./tool.tsx";

export type Side = "left" | "right";

/** Which side panels are open, and on a phone, which one is. */
export const useSides = create<Record<Side, boolean> & { sheet?: Side }>(() => ({ left: true, right: true }));

export const openSide = (side: Side): void => useSides.setState({ [side]: true, sheet: side });
export const toggleSides = (): void =>
  useSides.setState(({ left, right }) => ({ left: !(left || right), right: !(left || right) }));

/** Keeps a resizable panel and `useSides` in step, whichever changes first. */
export function useSidePanel(side: Side): { isOpen: boolean } & Pick<PanelProps, "panelRef" | "onResize"> {
  const isOpen = useSides((sides) => sides[side]);
  const panelRef = useRef<PanelImperativeHandle>(null);
  useEffect(() => {
    return useSides.subscribe((now, before) => {
      if (now[side] !== before[side]) panelRef.current?.[now[side] ? "expand" : "collapse"]();
    });
  }, [side]);
  return {
    isOpen,
    panelRef,
    onResize: ({ asPercentage }) => {
      // A hidden workspace has no width to take a share of.
      if (Number.isFinite(asPercentage)) useSides.setState({ [side]: asPercentage > 0 });
    },
  };
}

export function SideToggle({ side }: { side: Side }): ReactNode {
  const isOpen = useSides((sides) => sides[side]);
  return (
    <div className={`panel side-toggle ${side}`}>
      <Tool
        icon={side === "left" ? PanelLeft : PanelRight}
        name={`${isOpen ? "Hide" : "Show"} the ${side} panel`}
        shortcut="\"
        compact
        onClick={() => useSides.setState({ [side]: !isOpen })}
      />
    </div>
  );
}
