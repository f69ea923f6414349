import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Tool } from "../panels/tool.tsx";
import { useShortcuts } from "../state/shortcuts.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { lookThrough, useView } from "../state/view.ts";

const SHORTCUTS = [{ keys: "Escape", name: "Leave the camera", run: () => lookThrough() }];

/** Names the camera that is looked through, and fades its photo. */
export function PhotoBar(): ReactNode {
  const frame = useView(({ frame }) => frame);
  const opacity = useView(({ photoOpacity }) => photoOpacity);
  const name = useStudio((studio) => selectContent(studio).survey?.views[frame]?.name);
  useShortcuts("Frames", SHORTCUTS);
  return (
    <fieldset className="panel photo-bar" aria-label="Camera">
      <strong>{name}</strong>
      <label>
        Photo
        <input
          type="range"
          min={0}
          max={100}
          value={Math.round(opacity * 100)}
          onChange={({ target }) => useView.setState({ photoOpacity: target.valueAsNumber / 100 })}
        />
      </label>
      <Tool icon={X} name="Leave the camera" shortcut="Escape" compact onClick={() => lookThrough()} />
    </fieldset>
  );
}
