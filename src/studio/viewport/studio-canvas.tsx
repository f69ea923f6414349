import { Canvas, type CanvasProps, useFrame } from "@react-three/fiber";
import { type ReactNode, useState } from "react";
import { WebGPURenderer } from "three/webgpu";
import { useStudio } from "../state/store.ts";

const CAMERA = { fov: 35, near: 0.02, far: 500 };

// React may ask again while `init` is pending, and two renderers must not share a canvas.
const renderers = new WeakMap<object, Promise<WebGPURenderer>>();

/** A 3D view on a WebGPU device of its own, drawn on demand. It throws if the device is lost. */
export function StudioCanvas({ children, ...props }: CanvasProps): ReactNode {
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
      dpr={software ? 1 : [1, 2]}
      camera={CAMERA}
      role="img"
      {...props}
    >
      <FrameCounter />
      {children}
    </Canvas>
  );
}

/** Tells tests and the screenshot script whether anything is being drawn. */
function FrameCounter(): ReactNode {
  useFrame(({ gl }) => {
    const { dataset } = gl.domElement;
    dataset.frames = String(Number(dataset.frames ?? 0) + 1);
  });
  return null;
}
