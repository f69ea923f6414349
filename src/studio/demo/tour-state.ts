import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useStudio } from "../state/store.ts";

interface Tour {
  /** Absent while there is no tour. */
  step?: number;
  /** It starts by itself only once in a browser. */
  seen: boolean;
}

export const useTour = create<Tour>()(
  persist((): Tour => ({ seen: false }), { name: "roomwright-tour", partialize: ({ seen }) => ({ seen }) }),
);

export const startTour = (): void => void useTour.setState({ step: 0, seen: true });
export const goToStep = (step: number): void => void useTour.setState({ step });
export const endTour = (): void => void useTour.setState({ step: undefined });

useStudio.subscribe(({ shown, run, source }, before) => {
  const { step, seen } = useTour.getState();
  // A run or another capture takes away what the tour points at.
  if (step !== undefined && (run || !shown || source !== before.source)) endTour();
  else if (!seen && !run && shown?.objects.length && source && "sample" in source) startTour();
});
