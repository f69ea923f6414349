import { useEffect, useState } from "react";
import type { Survey } from "../../pipeline/scene.ts";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";
import { ask, useCanAsk } from "../engine/ask.ts";
import { selectContent, showError, useStudio } from "../state/store.ts";

/** Frames that are only stepped over are not asked for. */
const LINGER_MILLISECONDS = 80;

/** A frame's thumbnail at once, and its sharp photo as soon as the engine gives it, if the capture is open. */
export function usePhoto(frame: number): Thumbnail | undefined {
  const view = useStudio((studio) => selectContent(studio).survey?.views[frame]);
  const canAsk = useCanAsk();
  const [sharp, setSharp] = useState<{ view: Survey["views"][number]; photo: Thumbnail }>();
  useEffect(() => {
    if (!canAsk || !view) return;
    let isWanted = true;
    const timer = setTimeout(() => {
      ask("photo", frame).then(
        (photo) => isWanted && setSharp({ view, photo }),
        (error) => isWanted && showError("The photo could not be read", error),
      );
    }, LINGER_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [canAsk, view, frame]);
  return sharp && sharp.view === view ? sharp.photo : view?.thumbnail;
}
