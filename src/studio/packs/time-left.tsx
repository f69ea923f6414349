import { type ReactNode, useMemo, useState } from "react";
import { timeLeftLabel } from "./time-left-label.ts";

/** From the pace since it appeared. Progress counts views, so the early steps that fuse many do not mislead it. */
export function TimeLeft({ fraction }: { fraction: number }): ReactNode {
  const [first] = useState(() => ({ fraction, time: performance.now() }));
  const label = useMemo(
    () => timeLeftLabel((performance.now() - first.time) / 1000, fraction - first.fraction, 1 - fraction),
    [first, fraction],
  );
  return label && <span className="quiet">{label}</span>;
}
