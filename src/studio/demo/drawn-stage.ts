/** The part of the viewport that no panel covers, once the room is drawn there. */
export const findDrawnStage = (): Element | null =>
  document.querySelector(".workspace:not([hidden]):has(canvas[data-frames]) .clear-area");

export function onStageChange(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-frames"] });
  return () => observer.disconnect();
}

/** Resolves when a frame has held the whole scene, or after `patience` milliseconds, since none may come. */
export function wholePicture(patience: number): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      stop();
      clearTimeout(timer);
      resolve();
    };
    const stop = onStageChange(() => document.querySelector('canvas[data-complete="true"]') && done());
    const timer = setTimeout(done, patience);
  });
}
