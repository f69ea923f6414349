import { Box, Focus, Grip, House, Palette, Scissors, Video } from "lucide-react";
import type { ReactNode } from "react";
import { PALETTE } from "../palette.ts";
import { selectCanCorrect, startCorrecting } from "../state/run-actions.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { frameSelection, toggleColouring, toggleLayer, useView } from "../state/view.ts";
import { Swatch } from "./parts.tsx";
import { Tool } from "./tool.tsx";

export function ViewTools(): ReactNode {
  const { objects, room, points, cameras, colouring } = useView();
  const hasShell = useStudio((studio) => Boolean(selectContent(studio).shell));
  const canCorrect = useStudio(selectCanCorrect);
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
      </fieldset>
      {colouring === "origin" && (
        <p className="panel legend">
          <span>
            <Swatch colour={PALETTE.measured} /> Measured
          </span>
          <span>
            <Swatch colour={PALETTE.generated} /> Generated
          </span>
        </p>
      )}
    </div>
  );
}
