import { Canvas, type CanvasProps, useFrame } from "@react-three/fiber";
import { type ReactNode, useState } from "react";
import type { WebGPURenderer } from "three/webgpu";
import { useStudio } from "../state/store.ts";
import { PacedRenderer } from "./paced-renderer.ts";
import { watchRenderer } from "./watch-renderer.ts";

/** `useOrbit` sets the lens. */
const CAMERA = { near: 0.02, far: 500, manual: true };

// React may ask again while `init` is pending, and two renderers must not share a canvas.
const renderers = new WeakMap<object, Promise<WebGPURenderer>>();

/**
 * A 3D view, drawn on demand, on a WebGPU device of its own or else on WebGL 2. It throws if the device is
 * lost, and destroys it when it is unmounted.
 */
export function StudioCanvas({ children, ...props }: CanvasProps): ReactNode {
  const adapter = useStudio(({ adapter }) => adapter);
  const [failure, setFailure] = useState<Error>();
  if (failure) throw failure;
  const rendererFor = ({ canvas }: { canvas: object }): Promise<WebGPURenderer> => {
    let ready = renderers.get(canvas);
    if (!ready) {
      const renderer = new PacedRenderer({
        canvas: canvas as HTMLCanvasElement,
        antialias: !adapter?.software,
        alpha: true,
        forceWebGL: !adapter,
      });
      ready = renderer.init().then(() => watchRenderer(renderer, setFailure));
      ready.catch(setFailure);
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
      dpr={adapter?.software ? 1 : [1, 2]}
      camera={CAMERA}
      role="img"
      {...props}
    >
      <Frames />
      {children}
    </Canvas>
  );
}

/**
 * The canvas's `data-frames` counts the frames, and `data-complete` tells whether the last put off no drawing. Meshes that
 * a worker is still preparing are not counted.
 */
function Frames(): ReactNode {
  useFrame(({ gl }) => (gl as unknown as PacedRenderer).beginFrame(), -10);
  useFrame(({ gl, scene, camera, invalidate }) => {
    gl.render(scene, camera);
    const { putOff } = gl as unknown as PacedRenderer;
    if (putOff > 0) invalidate();
    const { dataset } = gl.domElement;
    dataset.frames = String(Number(dataset.frames ?? 0) + 1);
    dataset.complete = String(putOff === 0);
  }, 2);
  return null;
}
