import { useFrame, useThree } from "@react-three/fiber";
import CameraControls from "camera-controls";
import { use, useEffect, useLayoutEffect, useMemo } from "react";
import {
  Box3,
  Matrix4,
  type PerspectiveCamera,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from "three/webgpu";
import type { Camera } from "../../geometry/camera.ts";
import { useStudio } from "../state/store.ts";
import { InsetsContext } from "./insets.ts";
import { applyLens, clearRect, flipAxes, freeLens, photoLens } from "./lens.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

/** After a pause the clock has run on, and a glide would end in one frame. */
export const MAX_STEP_SECONDS = 1 / 30;
export const MIN_DISTANCE = 0.05;

export interface Orbit {
  controls: CameraControls;
  /** Whether to animate a move. */
  glides: boolean;
}

/**
 * Lets the pointer orbit, pan and zoom the canvas's camera. While `through` is given, the canvas sees as
 * that camera does, and the controls keep their viewpoint for afterwards.
 */
export function useOrbit(through?: Camera): Orbit {
  const camera = useThree(({ camera }) => camera as PerspectiveCamera);
  const canvas = useThree(({ gl }) => gl.domElement);
  const size = useThree(({ size }) => size);
  const invalidate = useThree(({ invalidate }) => invalidate);
  const set = useThree(({ set }) => set);
  const insets = use(InsetsContext);
  // A glide costs dozens of frames, which a software adapter takes seconds to draw.
  const glides = useStudio(({ adapter }) => !adapter?.software);
  const controls = useMemo(() => new CameraControls(camera), [camera]);

  useLayoutEffect(() => {
    const clear = clearRect(size, insets);
    applyLens(camera, through ? photoLens(through, size, clear) : freeLens(size, clear), clear);
    controls.setViewport(clear.left, insets.bottom, clear.width, clear.height);
    invalidate();
  }, [camera, controls, size, insets, through, invalidate]);

  useEffect(() => {
    Object.assign(controls, { dollyToCursor: true, minDistance: MIN_DISTANCE, maxDistance: 200 });
    Object.assign(controls, { smoothTime: glides ? 0.15 : 0, draggingSmoothTime: glides ? 0.05 : 0 });
    const redraw = (): void => invalidate();
    controls.connect(canvas);
    // A gizmo switches them off while it is dragged.
    set({ controls: controls as never });
    const types = ["control", "transitionstart", "update"] as const;
    for (const type of types) controls.addEventListener(type, redraw);
    return () => {
      for (const type of types) controls.removeEventListener(type, redraw);
      controls.disconnect();
    };
  }, [controls, canvas, invalidate, set, glides]);

  useFrame((_, seconds) => {
    controls.update(Math.min(seconds, MAX_STEP_SECONDS));
    if (!through) return;
    const pose = new Matrix4().fromArray(flipAxes(through.worldFromCamera));
    pose.decompose(camera.position, camera.quaternion, new Vector3());
  }, -1);
  return { controls, glides };
}

export function sphereAround(box: Box3, margin: number): Sphere {
  const { center, radius } = box.getBoundingSphere(new Sphere());
  return new Sphere(center, radius * margin);
}
