import { Canvas, useFrame } from "@react-three/fiber";
import { type ReactNode, useMemo, useState } from "react";
import { WebGPURenderer } from "three/webgpu";
import { selectContent, useStudio } from "../state/store.ts";
import { select, useView } from "../state/view.ts";
import { sceneBounds } from "./bounds.ts";
import { CameraRig } from "./camera-rig.tsx";
import { CapturePoints } from "./capture-points.tsx";
import { Frusta } from "./frusta.tsx";
import { Objects } from "./objects.tsx";
import { Shell } from "./shell.tsx";
import { Stage } from "./stage.tsx";

const CAMERA = { fov: 35, near: 0.02, far: 500 };

// React may ask again while `init` is pending, and two renderers must not share a canvas.
const renderers = new WeakMap<object, Promise<WebGPURenderer>>();

export default function Viewport(): ReactNode {
  const software = useStudio(({ adapter }) => adapter?.software);
  const [lost, setLost] = useState<string>();
  if (lost) throw new Error(lost);
  const rendererFor = ({ canvas }: { canvas: object }): Promise<WebGPURenderer> => {
    let ready = renderers.get(canvas);
    if (!ready) {
      const renderer = new WebGPURenderer({
        canvas: canvas as HTMLCanvasElement,
        antialias: !software,
        alpha: true,
      });
      renderer.onDeviceLost = ({ message }) => setLost(`The GPU device was lost. ${message}`);
      ready = renderer.init();
      renderers.set(canvas, ready);
    }
    return ready;
  };
  return (
    <Canvas
      gl={rendererFor}
      frameloop="demand"
      flat
      shadows="percentage"
      dpr={software ? 1 : [1, 2]}
      camera={CAMERA}
      onPointerMissed={({ type }) => type === "click" && select(undefined)}
      role="img"
      aria-label="3D view of the scene"
    >
      <World />
    </Canvas>
  );
}

function World(): ReactNode {
  const survey = useStudio((studio) => selectContent(studio).survey);
  const objects = useStudio((studio) => selectContent(studio).objects);
  const shell = useStudio((studio) => selectContent(studio).shell);
  const showsShell = useView(({ room }) => room) && Boolean(shell);
  const bounds = useMemo(() => survey && sceneBounds(survey), [survey]);
  // Tells tests and the screenshot script whether anything is being drawn.
  useFrame(
    ({
      gl: {
        domElement: { dataset },
      },
    }) => {
      dataset.frames = String(Number(dataset.frames ?? 0) + 1);
    },
  );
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
