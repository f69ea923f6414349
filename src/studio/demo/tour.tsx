import { Popover } from "@base-ui/react/popover";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { endTour, goToStep } from "./tour-state.ts";
import { leaveTour, TOUR_STEPS } from "./tour-steps.ts";

/** A card beside a real part of the studio, which stays in use meanwhile. */
export default function Tour({ step }: { step: number }): ReactNode {
  const { title, text, target, side, enter } = TOUR_STEPS[step];
  const [anchor, setAnchor] = useState<Element | null>(null);
  const next = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    enter();
    const element = document.querySelector(target);
    setAnchor(element);
    element?.setAttribute("data-toured", "");
    return () => element?.removeAttribute("data-toured");
  }, [target, enter]);
  const isLast = step === TOUR_STEPS.length - 1;
  const finish = (): void => {
    endTour();
    leaveTour();
  };
  return (
    <Popover.Root
      open={Boolean(anchor)}
      onOpenChange={(_, { reason }) => reason === "escape-key" && finish()}
    >
      <Popover.Portal>
        <Popover.Positioner
          anchor={anchor}
          side={side}
          align="start"
          sideOffset={14}
          collisionPadding={12}
          className="floating"
        >
          <Popover.Popup className="panel tour" initialFocus={next}>
            <div aria-live="polite">
              <Popover.Title>{title}</Popover.Title>
              <Popover.Description className="quiet">{text}</Popover.Description>
            </div>
            <div className="row">
              <span className="quiet">
                {step + 1} of {TOUR_STEPS.length}
              </span>
              <span className="spacer" />
              {!isLast && (
                <button type="button" className="plain" onClick={finish}>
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
                ref={next}
                onClick={isLast ? finish : () => goToStep(step + 1)}
              >
                {isLast ? "Done" : "Next"}
              </button>
            </div>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
