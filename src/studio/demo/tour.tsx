import { type ReactNode, useEffect, useId, useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import { useStudio } from "../state/store.ts";
import { findDrawnStage, onStageChange } from "./drawn-stage.ts";
import { endTour, goToStep } from "./tour-state.ts";
import { showWholeRoom, TOUR_STEPS } from "./tour-steps.ts";

/** A card beside the real studio, which stays in use meanwhile. demo.css outlines the part that it speaks of. */
export default function Tour({ step }: { step: number }): ReactNode {
  const stage = useSyncExternalStore(onStageChange, findDrawnStage);
  return stage && createPortal(<Card step={step} />, stage);
}

const focus = (button: HTMLButtonElement | null): void => button?.focus();

function Card({ step }: { step: number }): ReactNode {
  const { title, text, about, enter, showsRecords } = TOUR_STEPS[step];
  const runs = useStudio(({ results }) => (showsRecords ? results.length : 0));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the run that a step shows may still be on its way
  useEffect(enter, [enter, runs]);
  const id = useId();
  const isLast = step === TOUR_STEPS.length - 1;
  const leave = (): void => {
    showWholeRoom();
    endTour();
  };
  return (
    <section
      className="panel tour"
      role="dialog"
      aria-label="Tour"
      aria-describedby={id}
      data-about={about}
      onKeyDown={({ key }) => key === "Escape" && leave()}
    >
      <div id={id} aria-live="polite">
        <h2>
          {title}{" "}
          <span className="quiet">
            {step + 1} of {TOUR_STEPS.length}
          </span>
        </h2>
        <p className="quiet">{text}</p>
      </div>
      <div className="row">
        {!isLast && (
          <button type="button" className="plain" onClick={leave}>
            Skip tour
          </button>
        )}
        {step > 0 && (
          <button type="button" onClick={() => goToStep(step - 1)}>
            Back
          </button>
        )}
        <button
          type="button"
          className="primary"
          ref={focus}
          onClick={isLast ? leave : () => goToStep(step + 1)}
        >
          {isLast ? "Done" : "Next"}
        </button>
      </div>
    </section>
  );
}
