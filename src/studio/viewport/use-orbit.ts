import { useFrame, useThree } from "@react-three/fiber";
import CameraControls from "camera-controls";
import { useEffect, useMemo } from "react";
import {
  Box3,
  Matrix4,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from "three/webgpu";
import { useStudio } from "../state/store.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

/** After a pause the clock has run on, and a glide would end in one frame. */
const MAX_STEP_SECONDS = 1 / 30;

/** Lets the pointer orbit, pan and zoom the canvas's camera. `glides` tells whether to animate a move. */
export function useOrbit(): { controls: CameraControls; glides: boolean } {
  const camera = useThree(({ camera }) => camera);
  const canvas = useThree(({ gl }) => gl.domElement);
  const invalidate = useThree(({ invalidate }) => invalidate);
  // A glide costs dozens of frames, which a software adapter takes seconds to draw.
  const glides = useStudio(({ adapter }) => !adapter?.software);
  const set = useThree(({ set }) => set);
  const controls = useMemo(() => new CameraControls(camera), [camera]);

  useEffect(() => {
    Object.assign(controls, { dollyToCursor: true, minDistance: 0.05, maxDistance: 200 });
    Object.assign(controls, { smoothTime: glides ? 0.15 : 0, draggingSmoothTime: glides ? 0.05 : 0 });
    const redraw = (): void => invalidate();
    controls.connect(canvas);
    // A gizmo switches them off while it is dragged.
    set({ controls: controls as never });
    for (const type of ["control", "transitionstart", "update"] as const)
      controls.addEventListener(type, redraw);
    return () => {
      controls.removeAllEventListeners();
      controls.disconnect();
    };
  }, [controls, canvas, invalidate, set, glides]);

  useFrame((_, seconds) => controls.update(Math.min(seconds, MAX_STEP_SECONDS)), -1);
  return { controls, glides };
}

export function sphereAround(box: Box3, margin: number): Sphere {
  const { center, radius } = box.getBoundingSphere(new Sphere());
  return new Sphere(center, radius * margin);
}
