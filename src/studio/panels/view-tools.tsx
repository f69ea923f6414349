import { Box, Focus, Grip, House, Palette, Scissors, Video } from "lucide-react";
import type { ReactNode } from "react";
import { EditTools } from "../editing/edit-tools.tsx";
import { PALETTE } from "../palette.ts";
import { selectCanCorrect, startCorrecting } from "../state/run-actions.ts";
import { useShortcuts } from "../state/shortcuts.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { frameSelection, select, toggleColouring, toggleLayer, useView } from "../state/view.ts";
import { Legend } from "./legend.tsx";
import { Tool } from "./tool.tsx";

export function ViewTools(): ReactNode {
  const { objects, room, points, cameras, colouring } = useView();
  const hasShell = useStudio((studio) => Boolean(selectContent(studio).shell));
  const canCorrect = useStudio(selectCanCorrect);
  useShortcuts("View", [
    { keys: "F", name: "Frame the selection", run: frameSelection },
    { keys: "O", name: "Objects", run: () => toggleLayer("objects") },
    { keys: "R", name: "Room", run: () => toggleLayer("room") },
    { keys: "P", name: "Points", run: () => toggleLayer("points") },
    { keys: "C", name: "Cameras", run: () => toggleLayer("cameras") },
    { keys: "M", name: "Measured or generated", run: toggleColouring },
    { keys: "E", name: "Correct the masks", run: startCorrecting },
    { keys: "Escape", name: "Select nothing", run: () => select(undefined) },
  ]);
  return (
    <div className="view-tools">
      <fieldset className="panel" aria-label="View">
        <Tool icon={Box} name="Objects" shortcut="O" on={objects} onClick={() => toggleLayer("objects")} />
        {hasShell && (
          <Tool icon={House} name="Room" shortcut="R" on={room} onClick={() => toggleLayer("room")} />
        )}
        <Tool icon={Grip} name="Points" shortcut="P" on={points} onClick={() => toggleLayer("points")} />
        <Tool icon={Video} name="Cameras" shortcut="C" on={cameras} onClick={() => toggleLayer("cameras")} />
        <span className="divider" />
        <Tool
          icon={Palette}
          name="Measured or generated"
          shortcut="M"
          on={colouring === "origin"}
          onClick={toggleColouring}
        />
        <span className="divider" />
        <Tool icon={Focus} name="Frame" shortcut="F" onClick={frameSelection} />
        {canCorrect && <Tool icon={Scissors} name="Correct" shortcut="E" onClick={startCorrecting} />}
        <EditTools />
      </fieldset>
      {colouring === "origin" && (
        <div className="panel">
          <Legend
            items={[
              { name: "Measured", colour: PALETTE.measured },
              { name: "Generated", colour: PALETTE.generated },
            ]}
          />
        </div>
      )}
    </div>
  );
}
