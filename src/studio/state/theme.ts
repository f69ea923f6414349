import { create } from "zustand";
import { persist } from "zustand/middleware";

export type Theme = "light" | "dark";

/** The user's choice, which the browser remembers. Without one, the page follows the system. */
export const useTheme = create<{ chosen?: Theme }>()(persist(() => ({}), { name: "roomwright-theme" }));

function apply({ chosen }: { chosen?: Theme }): void {
  if (chosen) document.documentElement.dataset.theme = chosen;
}

apply(useTheme.getState());
useTheme.subscribe(apply);
