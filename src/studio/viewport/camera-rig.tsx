import { useFrame, useThree } from "@react-three/fiber";
import CameraControls from "camera-controls";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from "react";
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
import type { Survey } from "../../pipeline/scene.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { objectBounds } from "./bounds.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

/** A room is much flatter than the sphere around it. */
const MARGIN = { scene: 0.98, object: 1.3 };
const FIRST_POLAR_ANGLE = 1.0;
/** Turns the first view off the capture's own axis, so that the cameras do not hide what they face. */
const FIRST_TURN = 0.45;
/** After a pause the clock has run on, and a glide would end in one frame. */
const MAX_STEP_SECONDS = 1 / 30;

/** Orbit, pan and zoom. It frames a capture once, so that runs of one capture share a viewpoint. */
export function CameraRig({ survey, bounds }: { survey?: Survey; bounds?: Box3 }): ReactNode {
  const camera = useThree(({ camera }) => camera);
  const canvas = useThree(({ gl }) => gl.domElement);
  const invalidate = useThree(({ invalidate }) => invalidate);
  // A glide costs dozens of frames, which a software adapter takes seconds to draw.
  const glides = useStudio(({ adapter }) => !adapter?.software);
  const controls = useMemo(() => new CameraControls(camera), [camera]);

  useEffect(() => {
    Object.assign(controls, { dollyToCursor: true, minDistance: 0.05, maxDistance: 200 });
    Object.assign(controls, { smoothTime: glides ? 0.15 : 0, draggingSmoothTime: glides ? 0.05 : 0 });
    const redraw = (): void => invalidate();
    controls.connect(canvas);
    for (const type of ["control", "transitionstart", "update"] as const)
      controls.addEventListener(type, redraw);
    return () => {
      controls.removeAllEventListeners();
      controls.disconnect();
    };
  }, [controls, canvas, invalidate, glides]);

  useFrame((_, seconds) => controls.update(Math.min(seconds, MAX_STEP_SECONDS)), -1);

  const framed = useRef("");
  useEffect(() => {
    const capture = survey && JSON.stringify([survey.name, survey.views[0]]);
    if (!capture || !bounds || capture === framed.current) return;
    framed.current = capture;
    void controls.rotateTo(facing(survey) + FIRST_TURN, FIRST_POLAR_ANGLE);
    void controls.fitToSphere(sphereAround(bounds, MARGIN.scene), false);
    invalidate();
  }, [survey, bounds, controls, invalidate]);

  const frame = useEffectEvent(() => {
    if (!survey || !bounds) return;
    const { selected = -1 } = useView.getState();
    const object = selectContent(useStudio.getState()).objects.find(({ id }) => id === selected);
    const box = objectBounds(survey, selected, object);
    const sphere = box.isEmpty() ? sphereAround(bounds, MARGIN.scene) : sphereAround(box, MARGIN.object);
    void controls.fitToSphere(sphere, glides);
    invalidate();
  });
  useEffect(() => useView.subscribe((view, before) => view.framings !== before.framings && frame()), []);
  return null;
}

/** The azimuth from which the scene is seen as the capture's cameras saw it, on average. */
function facing({ views }: Survey): number {
  const sum = (entry: number): number =>
    views.reduce((total, { camera }) => total + camera.worldFromCamera[entry], 0);
  return Math.atan2(-sum(8), -sum(10));
}

function sphereAround(box: Box3, margin: number): Sphere {
  const { center, radius } = box.getBoundingSphere(new Sphere());
  return new Sphere(center, radius * margin);
}
