import type { ReactNode } from "react";

export function EditTools(): ReactNode {
  return null;
}
