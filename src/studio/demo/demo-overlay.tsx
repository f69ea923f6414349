import type { ReactNode } from "react";

export function DemoOverlay(): ReactNode {
  return null;
}
