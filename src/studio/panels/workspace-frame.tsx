import { useMediaQuery } from "@base-ui/react/unstable-use-media-query";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import {
  Group,
  type GroupProps,
  type Layout,
  Panel,
  type PanelProps,
  Separator,
} from "react-resizable-panels";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { shallow } from "zustand/shallow";
import { InsetsContext, NO_INSETS } from "../viewport/insets.ts";
import { type Side, SideToggle, useSidePanel, useSides } from "./side-panels.tsx";

const WIDTHS: Record<Side, PanelProps> = {
  left: { defaultSize: 244, minSize: 200, maxSize: 420 },
  right: { defaultSize: 332, minSize: 290, maxSize: 560 },
};

const useLayouts = create<Record<string, Layout>>()(persist(() => ({}), { name: "roomwright-panels" }));

interface WorkspaceFrameProps {
  name: string;
  hidden: boolean;
  top: ReactNode;
  viewport: ReactNode;
  /** Over the part of the viewport that no panel covers. */
  tools: ReactNode;
  left: { label: string; content: ReactNode };
  right: { label: string; content: ReactNode };
  dock: ReactNode;
  /** Over the left panel and the tools. */
  children?: ReactNode;
}

/** A viewport that fills the window, and the panels that float over it. On a phone, one side shows at a time. */
export function WorkspaceFrame(props: WorkspaceFrameProps): ReactNode {
  const { name, hidden, top, viewport, tools, left, right, dock, children } = props;
  const isPhone = useMediaQuery("(width < 800px)", { noSsr: true });
  const [insets, setInsets] = useState(NO_INSETS);
  const main = useRef<HTMLElement>(null);
  const watch = useCallback((clear: HTMLDivElement) => {
    const resizing = new ResizeObserver(() => {
      const [inner, outer] = [clear.getBoundingClientRect(), main.current?.getBoundingClientRect()];
      if (!outer?.width || !inner.width) return;
      const now = {
        left: inner.left - outer.left,
        top: inner.top - outer.top,
        right: outer.right - inner.right,
        bottom: outer.bottom - inner.bottom,
      };
      setInsets((before) => (shallow(before, now) ? before : now));
    });
    resizing.observe(clear);
    if (main.current) resizing.observe(main.current);
    return () => resizing.disconnect();
  }, []);
  // Notices keep to the clear area of whichever workspace is on view.
  useEffect(() => {
    if (hidden) return;
    const { style } = document.documentElement;
    style.setProperty("--clear", `auto ${insets.right}px ${insets.bottom}px ${insets.left}px`);
    return () => void style.removeProperty("--clear");
  }, [hidden, insets]);
  const aside = (side: Side): ReactNode => (
    <aside className={`panel side ${side}`} aria-label={props[side].label}>
      {props[side].content}
    </aside>
  );
  const centre = (
    <div className="centre">
      <div className="clear-area" ref={watch} />
      <SideToggle side="left" />
      <SideToggle side="right" />
      {tools}
    </div>
  );
  const footer = <footer className="panel dock">{dock}</footer>;
  return (
    <div className={`workspace ${name}`} hidden={hidden}>
      {top}
      <main className="viewport" ref={main}>
        <InsetsContext value={insets}>{viewport}</InsetsContext>
      </main>
      {isPhone ? (
        <div className="panels phone">
          {centre}
          {footer}
          <Sheet labels={{ left: left.label, right: right.label }}>{aside}</Sheet>
          {children}
        </div>
      ) : (
        <div className="panels">
          <Split id={name} side="right" label={right.label} aside={aside("right")}>
            <div className="upper">
              <Split id={name} side="left" label={left.label} aside={aside("left")}>
                {centre}
              </Split>
              {children}
            </div>
            {footer}
          </Split>
        </div>
      )}
    </div>
  );
}

interface SplitProps {
  id: string;
  side: Side;
  label: string;
  aside: ReactNode;
  children: ReactNode;
}

/** A side panel beside the rest. Its edge drags, and the browser remembers where to. */
function Split({ id, side, label, aside, children }: SplitProps): ReactNode {
  const [defaultLayout] = useState(() => useLayouts.getState()[`${id}-${side}`]);
  const onLayoutChanged: GroupProps["onLayoutChanged"] = (layout, { isUserInteraction }) => {
    if (isUserInteraction) useLayouts.setState({ [`${id}-${side}`]: layout });
  };
  const { isOpen, ...control } = useSidePanel(side);
  const parts = [
    <Panel
      key="side"
      id={`${id}-${side}`}
      className="split-side"
      collapsible
      groupResizeBehavior="preserve-pixel-size"
      {...WIDTHS[side]}
      {...control}
    >
      <div inert={!isOpen}>{aside}</div>
    </Panel>,
    <Separator key="edge" className="edge" aria-label={`Width of ${label}`} />,
    <Panel key="rest" id={`${id}-${side}-rest`} className="split-rest" minSize={240}>
      {children}
    </Panel>,
  ];
  return <Group {...{ defaultLayout, onLayoutChanged }}>{side === "left" ? parts : parts.reverse()}</Group>;
}

function Sheet({
  labels,
  children,
}: {
  labels: Record<Side, string>;
  children(side: Side): ReactNode;
}): ReactNode {
  const sheet = useSides(({ sheet }) => sheet);
  return (
    <>
      {sheet && children(sheet)}
      <fieldset className="segmented sheets" aria-label="Panel">
        {(["left", "right"] as const).map((side) => (
          <button
            key={side}
            type="button"
            aria-pressed={side === sheet}
            onClick={() => useSides.setState({ sheet: side === sheet ? undefined : side })}
          >
            {labels[side]}
          </button>
        ))}
      </fieldset>
    </>
  );
}
