import { type ReactNode, Suspense } from "react";
import { MODES } from "../modes.ts";
import { useView } from "../state/view.ts";

/** The current mode's panel, layer or timeline, if it has one. */
export function ModePart({ part }: { part: "Panel" | "Layer" | "Timeline" }): ReactNode {
  const Part = MODES[useView(({ mode }) => mode)][part];
  return <Suspense>{Part && <Part />}</Suspense>;
}
