import { useFrame, useThree } from "@react-three/fiber";
import CameraControls from "camera-controls";
import { useEffect, useRef } from "react";
import { Vector3 } from "three/webgpu";
import { useHeldKeys } from "../state/held-keys.ts";
import { useView } from "../state/view.ts";
import { MAX_STEP_SECONDS, MIN_DISTANCE } from "./use-orbit.ts";

const KEYS = /^Key[WASDQE]$/;
/** In diagonals of the scene: a second of flight, and a pixel of the wheel. */
const SPEED = { keys: 0.35, wheel: 0.0005 };
const HURRY = 3;
/** Of an orbit's turn for the same drag, so that the scene about keeps pace with the pointer. */
const TURN = 0.2;

/** Flying is an orbit about a point just ahead of the camera. `metres` is the scene's diagonal. */
export function useFlight(controls: CameraControls, metres: number, hasKeys: boolean): void {
  const flying = useView(({ navigation }) => navigation === "fly");
  const canvas = useThree(({ gl }) => gl.domElement);
  const invalidate = useThree(({ invalidate }) => invalidate);

  useEffect(() => {
    if (!flying) return;
    const { distance, truckSpeed, mouseButtons, touches } = controls;
    const before = { azimuthRotateSpeed: 1, polarRotateSpeed: 1, truckSpeed, mouseButtons, touches };
    aimAhead(controls, MIN_DISTANCE);
    Object.assign(controls, {
      azimuthRotateSpeed: TURN,
      polarRotateSpeed: TURN,
      truckSpeed: (truckSpeed * metres) / 2 / MIN_DISTANCE,
      mouseButtons: {
        ...mouseButtons,
        wheel: CameraControls.ACTION.NONE,
        middle: CameraControls.ACTION.TRUCK,
      },
      touches: { ...touches, two: CameraControls.ACTION.TOUCH_TRUCK },
    });
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      move(controls, new Vector3(0, 0, -event.deltaY * SPEED.wheel * metres));
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
    return () => {
      canvas.removeEventListener("wheel", onWheel);
      Object.assign(controls, before);
      aimAhead(controls, Math.min(distance, metres));
    };
  }, [flying, controls, canvas, metres]);

  const velocity = useRef<Vector3>(undefined);
  useHeldKeys("reconstruct", hasKeys ? KEYS : undefined, (axis, shift) => {
    const heading = axis && new Vector3(axis("KeyD", "KeyA"), axis("KeyE", "KeyQ"), axis("KeyW", "KeyS"));
    velocity.current = heading?.setLength(SPEED.keys * metres * (shift ? HURRY : 1));
    if (axis) useView.setState({ navigation: "fly" });
    invalidate();
  });
  useFrame((_, seconds) => {
    if (velocity.current)
      move(controls, velocity.current.clone().multiplyScalar(Math.min(seconds, MAX_STEP_SECONDS)));
  }, -2);
}

/** To the right, straight up, and along the line of sight. */
function move(controls: CameraControls, { x, y, z }: Vector3): void {
  // It counts as the user's own move, as a drag does.
  controls.dispatchEvent({ type: "control" });
  void controls.truck(x, 0);
  void controls.elevate(y);
  void controls.dollyInFixed(z);
}

/** Moves the point that the camera turns about, and not the camera. */
function aimAhead(controls: CameraControls, metres: number): void {
  const eye = controls.getPosition(new Vector3());
  const target = controls.getTarget(new Vector3()).sub(eye).setLength(metres).add(eye);
  void controls.setLookAt(...eye.toArray(), ...target.toArray());
}
