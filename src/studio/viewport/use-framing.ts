import { useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useRef } from "react";
import { type Box3, MathUtils, type PerspectiveCamera, type Sphere } from "three/webgpu";
import type { Survey } from "../../pipeline/scene.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { objectBounds } from "./bounds.ts";
import { type Orbit, sphereAround } from "./use-orbit.ts";

const MARGIN = { flat: 0.82, object: 1.15 };
const FIRST_POLAR_ANGLE = 1.0;
/** Turns the first view off the capture's own axis, so that the cameras do not hide what they face. */
const FIRST_TURN = 0.45;

/** Frames a capture once, so that its runs share a viewpoint, and the selection when the user asks. */
export function useFraming({ controls, glides }: Orbit, survey?: Survey, bounds?: Box3): void {
  const invalidate = useThree(({ invalidate }) => invalidate);
  const framed = useRef("");
  useEffect(() => {
    const capture = survey && JSON.stringify([survey.name, survey.views[0]?.camera]);
    if (!capture || !bounds || capture === framed.current) return;
    framed.current = capture;
    void controls.rotateTo(facing(survey) + FIRST_TURN, FIRST_POLAR_ANGLE);
    void controls.fitToSphere(roomSphere(bounds, controls.camera as PerspectiveCamera), false);
    invalidate();
  }, [survey, bounds, controls, invalidate]);

  const framings = useView(({ framings }) => framings);
  const answered = useRef(framings);
  const frame = useEffectEvent(() => {
    if (!survey || !bounds) return;
    const { selected = -1 } = useView.getState();
    const object = selectContent(useStudio.getState()).objects.find(({ id }) => id === selected);
    const box = objectBounds(survey, selected, object);
    const sphere = box.isEmpty()
      ? roomSphere(bounds, controls.camera as PerspectiveCamera)
      : sphereAround(box, MARGIN.object);
    void controls.fitToSphere(sphere, glides);
    invalidate();
  });
  // An effect, so that a photo's lens has been taken off by then.
  useEffect(() => {
    if (framings !== answered.current) frame();
    answered.current = framings;
  }, [framings]);
}

/** A room is as wide as the sphere around it, but much flatter. */
function roomSphere(bounds: Box3, { aspect }: PerspectiveCamera): Sphere {
  return sphereAround(bounds, MathUtils.clamp(1 / aspect, MARGIN.flat, 1));
}

/** The azimuth from which the scene is seen as the capture's cameras saw it, on average. */
function facing({ views }: Survey): number {
  const sum = (entry: number): number =>
    views.reduce((total, { camera }) => total + camera.worldFromCamera[entry], 0);
  return Math.atan2(-sum(8), -sum(10));
}
