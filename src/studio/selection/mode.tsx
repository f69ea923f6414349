import type { ReactNode } from "react";

export function Panel(): ReactNode {
  return null;
}

export function Layer(): ReactNode {
  return null;
}

export function Timeline(): ReactNode {
  return null;
}
