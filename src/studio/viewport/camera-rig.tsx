import { useFrame, useThree } from "@react-three/fiber";
import type CameraControls from "camera-controls";
import { type ReactNode, useEffect } from "react";
import { type Box3, Vector3 } from "three/webgpu";
import { type Camera, cameraPosition, unproject } from "../../geometry/camera.ts";
import type { Survey } from "../../pipeline/scene.ts";
import { lookThrough, useView } from "../state/view.ts";
import { useFlight } from "./use-flight.ts";
import { useFraming } from "./use-framing.ts";
import { MIN_DISTANCE, useOrbit } from "./use-orbit.ts";

const SAME_METRES = 1e-6;

/** The controls of scenes that stand side by side. The others follow the one that was handled last. */
export interface CameraLink {
  leader?: CameraControls;
  redraws: Set<() => void>;
}

interface CameraRigProps {
  survey?: Survey;
  bounds?: Box3;
  through?: Camera;
  link: CameraLink;
  /** The main scene's rig is the one that frames and takes the keys. */
  isMain: boolean;
}

/** Orbits, flies, frames, and looks through a frame's camera. */
export function CameraRig({ survey, bounds, through, link, isMain }: CameraRigProps): ReactNode {
  const orbit = useOrbit(through);
  const metres = bounds?.getSize(new Vector3()).length() ?? 1;
  useFlight(orbit.controls, metres, isMain);
  useFraming(orbit, isMain ? survey : undefined, bounds);
  useLeaving(orbit.controls, through, metres);
  useLink(orbit.controls, link, isMain);
  return null;
}

/** A drag or a flight goes on from the camera that is looked through. */
function useLeaving(controls: CameraControls, through: Camera | undefined, metres: number): void {
  useEffect(() => {
    if (!through) return;
    const leave = (): void => {
      const { lookingThrough, navigation } = useView.getState();
      if (!lookingThrough) return;
      const ahead = unproject(
        through,
        through.cx,
        through.cy,
        navigation === "fly" ? MIN_DISTANCE : metres / 3,
      );
      const [[x, y, z], [u, v, w]] = [cameraPosition(through), ahead];
      void controls.setLookAt(x, y, z, u, v, w);
      lookThrough();
    };
    controls.addEventListener("control", leave);
    return () => controls.removeEventListener("control", leave);
  }, [controls, through, metres]);
}

function useLink(controls: CameraControls, link: CameraLink, isMain: boolean): void {
  const invalidate = useThree(({ invalidate }) => invalidate);
  useEffect(() => {
    const lead = (): void => {
      link.leader = controls;
    };
    const redraw = (): void => invalidate();
    const tell = (): void => {
      if (link.leader === controls) for (const other of link.redraws) other();
    };
    if (isMain) lead();
    link.redraws.add(redraw);
    controls.addEventListener("control", lead);
    controls.addEventListener("update", tell);
    const unsubscribe = useView.subscribe((now, before) => {
      if (isMain && (now.framings !== before.framings || now.beside !== before.beside)) lead();
    });
    return () => {
      unsubscribe();
      link.redraws.delete(redraw);
      controls.removeEventListener("control", lead);
      controls.removeEventListener("update", tell);
    };
  }, [controls, link, isMain, invalidate]);

  useFrame(() => {
    const { leader = controls } = link;
    if (leader === controls) return;
    const [eye, target] = [leader.getPosition(new Vector3(), false), leader.getTarget(new Vector3(), false)];
    const gap =
      eye.distanceTo(controls.getPosition(new Vector3())) +
      target.distanceTo(controls.getTarget(new Vector3()));
    // Setting it asks for another frame, even where nothing changes.
    if (gap > SAME_METRES) void controls.setLookAt(...eye.toArray(), ...target.toArray());
  }, -3);
}
