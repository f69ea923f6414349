import { Columns2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { runLabel } from "../panels/format.ts";
import { Tool } from "../panels/tool.tsx";
import { useShortcuts } from "../state/shortcuts.ts";
import { useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { compareWith, useOtherResult } from "./comparison.ts";
import { usePainter, usePaintings } from "./paintings.ts";

/** The side-by-side switch. While it is mounted, the viewport follows the comparison and the colouring. */
export function CompareTool(): ReactNode {
  const other = useOtherResult();
  const results = useStudio(({ results }) => results);
  const shown = useStudio(({ run, shown }) => (run ? undefined : shown));
  const isPainting = usePaintings(({ busy }) => busy);
  usePainter();
  useEffect(() => {
    if (!other || !shown) return;
    const [left, right] = [shown, other].map(
      (result) =>
        `Run ${results.indexOf(result) + 1}: ${result.settings.preset}, ${runLabel(result.settings, result.models)}`,
    );
    useView.setState({ beside: { content: other, labels: [left, right] } });
  }, [other, shown, results]);
  const isComparing = Boolean(other);
  useEffect(() => (isComparing ? () => useView.setState({ beside: undefined }) : undefined), [isComparing]);

  const canCompare = Boolean(shown) && results.length > 1;
  const toggle = (): void => {
    if (!canCompare) return;
    if (useView.getState().colouring === "difference") useView.setState({ colouring: "colour" });
    compareWith(other ? undefined : results.findLastIndex((result) => result !== shown));
  };
  useShortcuts("View", [{ keys: "B", name: "Another run beside this one", run: toggle }]);
  return (
    <>
      <Tool
        compact
        icon={Columns2}
        name="Side by side"
        shortcut="B"
        on={isComparing}
        disabled={!canCompare}
        onClick={toggle}
      />
      {isPainting && (
        <span className="quiet working" role="status">
          Measuring…
        </span>
      )}
    </>
  );
}
