import { type ReactNode, useMemo } from "react";
import { type Box3, Sphere } from "three/webgpu";
import type { Camera } from "../../geometry/camera.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { Model } from "../engine/model.ts";
import type { Content } from "../state/preview.ts";
import { useView } from "../state/view.ts";
import { sceneBounds } from "./bounds.ts";
import { type CameraLink, CameraRig } from "./camera-rig.tsx";
import { CapturePoints } from "./capture-points.tsx";
import { useContactShade } from "./contact-shade.ts";
import { ContentContext } from "./content.ts";
import { Frusta } from "./frusta.tsx";
import { Objects } from "./objects.tsx";
import { Shell } from "./shell.tsx";
import { Stage } from "./stage.tsx";

/** Light and shade reach this much further than the scene's bounds. */
const REACH = 1.2;

export interface SceneViewProps {
  content: Content;
  /** The user's own, if the objects are they. */
  models?: Model[];
  /** The camera that is looked through. */
  through?: Camera;
  link: CameraLink;
  /** The scene on view, and not the one beside it. Only it has the modes' layers. */
  isMain: boolean;
}

/** Any scene, or as much of one as exists, for a canvas. */
export function SceneView({ children, ...props }: SceneViewProps & { children?: ReactNode }): ReactNode {
  const { content, through, link, isMain } = props;
  const { survey } = content;
  // biome-ignore lint/correctness/useExhaustiveDependencies: they depend on nothing else of it
  const bounds = useMemo(() => survey && sceneBounds(survey), [survey?.points, survey?.views]);
  return (
    <ContentContext value={content}>
      <CameraRig {...{ survey, bounds, through, link, isMain }} />
      {survey && bounds && <Room {...props} survey={survey} bounds={bounds} />}
      {children}
    </ContentContext>
  );
}

function Room(props: SceneViewProps & { survey: Survey; bounds: Box3 }): ReactNode {
  const { content, models, through, isMain, survey, bounds } = props;
  const { objects, shell } = content;
  const showsShell = useView(({ room }) => room) && Boolean(shell);
  const area = useMemo(() => {
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    return new Sphere(center, radius * REACH);
  }, [bounds]);
  const floor = Boolean(survey.room.floor);
  const shade = useContactShade(area, floor);
  return (
    <>
      <Stage area={area} floor={floor} bare={!showsShell} shade={shade} />
      {shell && <Shell mesh={shell} room={survey.room} shade={shade} />}
      <CapturePoints survey={survey} objects={objects} showsShell={showsShell} bounds={bounds} />
      <group visible={!through}>
        <Frusta survey={survey} objects={objects} bounds={bounds} isMain={isMain} />
      </group>
      <Objects objects={objects} models={models} isMain={isMain} />
    </>
  );
}
