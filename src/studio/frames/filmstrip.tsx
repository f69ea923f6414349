import "./frames.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from "react";
import type { Survey } from "../../pipeline/scene.ts";
import { viewColour, viewName } from "../palette.ts";
import { Thumbnail } from "../panels/thumbnail.tsx";
import { useShortcuts } from "../state/shortcuts.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { lookThrough, showFrame, useView } from "../state/view.ts";

/** In pixels. */
const [HEIGHT, GAP] = [46, 6];

/** The frames that the run used, with the selected object's anchor and helpers marked. */
export function Filmstrip(): ReactNode {
  const views = useStudio((studio) => selectContent(studio).survey?.views);
  return <div className="filmstrip">{views?.[0]?.thumbnail && <Strip views={views} />}</div>;
}

/** Only the frames in sight are in the page. */
function Strip({ views }: { views: Survey["views"] }): ReactNode {
  const frame = useView(({ frame }) => frame);
  const selected = useView(({ selected }) => selected);
  const object = useStudio((studio) => selectContent(studio).objects.find(({ id }) => id === selected));
  const { anchor, helpers = [] } = object ?? {};
  // These tabs give each helper a colour of its own.
  const tellsApart = useView(({ mode }) => mode === "views" || mode === "fusion");
  const roleOf = (view: number): { colour: string; badge: string } | undefined => {
    const rank = [anchor, ...helpers].indexOf(view);
    if (rank < 0) return undefined;
    return { colour: viewColour(tellsApart ? rank : Math.min(rank, 1)), badge: viewName(rank) };
  };

  const list = useRef<HTMLDivElement>(null);
  const strip = useVirtualizer({
    horizontal: true,
    count: views.length,
    getScrollElement: () => list.current,
    estimateSize: (i) => Math.round((HEIGHT * views[i].camera.width) / views[i].camera.height),
    gap: GAP,
    paddingStart: GAP,
    paddingEnd: GAP,
    scrollPaddingStart: GAP,
    scrollPaddingEnd: GAP,
    overscan: 4,
    useFlushSync: false,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: other views may have another shape
  useEffect(() => strip.measure(), [strip, views]);
  useEffect(() => strip.scrollToIndex(frame), [strip, frame]);
  useEffect(() => {
    if (anchor !== undefined) strip.scrollToIndex(anchor, { align: "center" });
  }, [strip, anchor]);

  const goTo = (view: number): void => showFrame(Math.min(Math.max(view, 0), views.length - 1));
  useShortcuts("Frames", [
    { keys: "[", name: "Previous frame", run: () => goTo(frame - 1) },
    { keys: "]", name: "Next frame", run: () => goTo(frame + 1) },
  ]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: Infinity }[event.key];
    if (event.key === "Enter") lookThrough(frame);
    if (to === undefined) return;
    event.preventDefault();
    goTo(to);
  };
  // The other modes have their own use for the current frame.
  const pick = (view: number): void => (useView.getState().mode === "object" ? lookThrough : showFrame)(view);

  const id = useId();
  const items = strip.getVirtualItems();
  return (
    <>
      <div
        ref={list}
        role="listbox"
        aria-label="Frames"
        aria-orientation="horizontal"
        aria-activedescendant={items.some(({ index }) => index === frame) ? `${id}-${frame}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        <div style={{ width: strip.getTotalSize(), height: HEIGHT }}>
          {items.map(({ index, start, size }) => (
            // biome-ignore lint/a11y: the list has the focus, and takes the keys
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-label={[views[index].name, roleOf(index)?.badge].filter(Boolean).join(", ")}
              aria-selected={index === frame}
              aria-posinset={index + 1}
              aria-setsize={views.length}
              style={{ left: start, width: size }}
              onClick={() => pick(index)}
              onDoubleClick={() => lookThrough(index)}
            >
              <Thumbnail frame={index} {...roleOf(index)} />
            </div>
          ))}
        </div>
      </div>
      <div className="overview" aria-hidden hidden={strip.getTotalSize() <= (strip.scrollRect?.width ?? 0)}>
        {(anchor === undefined ? [] : [...helpers, anchor]).map((view) => (
          <span
            key={view}
            style={{ left: `${((view + 0.5) / views.length) * 100}%`, background: roleOf(view)?.colour }}
          />
        ))}
      </div>
    </>
  );
}
