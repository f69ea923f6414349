import { type ReactNode, use, useCallback, useState } from "react";
import { EditLayer } from "../editing/edit-layer.tsx";
import type { Result } from "../engine/model.ts";
import { PhotoOverlay } from "../frames/photo-overlay.tsx";
import { ModePart } from "../panels/mode-part.tsx";
import { selectContent, selectModels, useStudio } from "../state/store.ts";
import { select, useView } from "../state/view.ts";
import type { CameraLink } from "./camera-rig.tsx";
import { InsetsContext, NO_INSETS } from "./insets.ts";
import { clearRect, photoRect } from "./lens.ts";
import { SceneView, type SceneViewProps } from "./scene-view.tsx";
import { StudioCanvas } from "./studio-canvas.tsx";

/** The scene on view. With another beside it, the two share what the panels leave clear. */
export default function Viewport(): ReactNode {
  const content = useStudio(selectContent);
  const models = useStudio(selectModels);
  const beside = useView(({ beside }) => beside);
  const frame = useView(({ lookingThrough, frame }) => (lookingThrough ? frame : -1));
  const through = content.survey?.views[frame]?.camera;
  const insets = use(InsetsContext);
  const [link] = useState<CameraLink>(() => ({ redraws: new Set() }));
  return (
    <div className="panes" style={beside && insets}>
      <InsetsContext value={beside ? NO_INSETS : insets}>
        <Pane {...{ content, models, through, link }} isMain label={beside?.labels[0]} />
        {beside && (
          <Pane
            content={beside.content}
            models={(beside.content as Result).models}
            {...{ through, link }}
            isMain={false}
            label={beside.labels[1]}
          />
        )}
      </InsetsContext>
    </div>
  );
}

function Pane({ label, ...scene }: SceneViewProps & { label?: string }): ReactNode {
  const insets = use(InsetsContext);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const measure = useCallback((pane: HTMLDivElement) => {
    const resizing = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    resizing.observe(pane);
    return () => resizing.disconnect();
  }, []);
  return (
    <div className="pane" ref={measure}>
      <StudioCanvas
        onPointerMissed={({ type }) => type === "click" && select(undefined)}
        aria-label={scene.isMain ? "3D view of the scene" : "3D view of the other run"}
      >
        <SceneView {...scene}>
          {scene.isMain && (
            <>
              <ModePart part="Layer" />
              <EditLayer />
            </>
          )}
        </SceneView>
      </StudioCanvas>
      {scene.through && <PhotoOverlay at={photoRect(scene.through, clearRect(size, insets))} />}
      {label && <p className="panel pane-label">{label}</p>}
    </div>
  );
}
