import type { ReactNode } from "react";

export function EditLayer(): ReactNode {
  return null;
}
