import { type ReactNode, useMemo } from "react";
import { EditLayer } from "../editing/edit-layer.tsx";
import { ModePart } from "../panels/mode-part.tsx";
import { selectContent, useStudio } from "../state/store.ts";
import { select, useView } from "../state/view.ts";
import { sceneBounds } from "./bounds.ts";
import { CameraRig } from "./camera-rig.tsx";
import { CapturePoints } from "./capture-points.tsx";
import { ContentContext, useContent } from "./content.ts";
import { Frusta } from "./frusta.tsx";
import { Objects } from "./objects.tsx";
import { Shell } from "./shell.tsx";
import { Stage } from "./stage.tsx";
import { StudioCanvas } from "./studio-canvas.tsx";

export default function Viewport(): ReactNode {
  const content = useStudio(selectContent);
  return (
    <StudioCanvas
      shadows="percentage"
      onPointerMissed={({ type }) => type === "click" && select(undefined)}
      aria-label="3D view of the scene"
    >
      <ContentContext value={content}>
        <World />
        <ModePart part="Layer" />
        <EditLayer />
      </ContentContext>
    </StudioCanvas>
  );
}

function World(): ReactNode {
  const { survey, objects, shell } = useContent();
  const showsShell = useView(({ room }) => room) && Boolean(shell);
  const bounds = useMemo(() => survey && sceneBounds(survey), [survey]);
  return (
    <>
      <CameraRig survey={survey} bounds={bounds} />
      {survey && bounds && (
        <>
          <Stage bounds={bounds} floor={Boolean(survey.room.floor)} bare={!showsShell} />
          {shell && <Shell mesh={shell} room={survey.room} />}
          <CapturePoints survey={survey} objects={objects} showsShell={showsShell} bounds={bounds} />
          <Frusta survey={survey} objects={objects} bounds={bounds} />
          <Objects objects={objects} />
        </>
      )}
    </>
  );
}
