import type { ReactNode } from "react";
import { Picture } from "../panels/thumbnail.tsx";
import { useView } from "../state/view.ts";
import type { Rect } from "../viewport/lens.ts";
import { usePhoto } from "./use-photo.ts";

/** The current frame's photo, over the viewport. It is no part of the 3D view, so fading it draws nothing. */
export function PhotoOverlay({ at }: { at: Rect }): ReactNode {
  const photo = usePhoto(useView(({ frame }) => frame));
  const opacity = useView(({ photoOpacity }) => photoOpacity);
  return (
    <div className="photo-overlay" style={at}>
      {photo && <Picture image={photo} role="img" aria-label="The camera's photo" style={{ opacity }} />}
    </div>
  );
}
