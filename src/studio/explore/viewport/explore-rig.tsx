import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Box3, Vector3 } from "three/webgpu";
import { boundsOf } from "../../../geometry/box.ts";
import { cameraPosition } from "../../../geometry/camera.ts";
import { stanceOf } from "../../../planning/motion.ts";
import { sphereAround, useOrbit } from "../../viewport/use-orbit.ts";
import { type Explore, selectIsCapture, selectLive, selectOutcome, useExplore } from "../state/store.ts";
import { useExploreView } from "../state/view.ts";
import { mappedBox } from "./framing.ts";

const POLAR_ANGLE = 0.9;
/** From a world's axis, or from a camera's, so that it does not hide what it faces. */
const TURN = 0.6;
/** The view aims this share of the radius low, since a room's near corner looms large. */
const DROP = 0.08;
const MARGIN = { scene: 0.9, scan: 1.15 };

/** A world is framed once, so that its runs share a viewpoint. A capture's extent is known only at the end. */
function selectFraming(explore: Explore): string {
  return JSON.stringify([selectLive(explore)?.bounds, selectIsCapture(explore) && !explore.running]);
}

export function ExploreRig(): ReactNode {
  const { controls, glides } = useOrbit();
  const invalidate = useThree(({ invalidate }) => invalidate);
  const frame = useEffectEvent((isFirst: boolean) => {
    const explore = useExplore.getState();
    const live = selectLive(explore);
    if (!live) return;
    const isCapture = selectIsCapture(explore);
    const scan = selectOutcome(explore)?.nextScans?.[useExploreView.getState().selectedScan ?? -1];
    const glide = glides && !isFirst;
    if (scan || isFirst) {
      const pose = scan?.camera.worldFromCamera ?? live.trajectory[live.trajectory.length >> 1];
      void controls
        .normalizeRotations()
        .rotateTo((isCapture ? stanceOf(pose).yaw : 0) + TURN, POLAR_ANGLE, glide);
    }
    const whole = isCapture ? mappedBox(live) : live.bounds;
    const { min, max } = scan
      ? boundsOf([cameraPosition(scan.camera), ...scan.points, ...scan.gaps].flat())
      : whole;
    const box = new Box3(new Vector3(...min), new Vector3(...max));
    const sphere = sphereAround(box, MARGIN[scan ? "scan" : "scene"]);
    sphere.center.y -= DROP * sphere.radius;
    void controls.fitToSphere(sphere, glide);
    invalidate();
  });
  useEffect(() => {
    let framed = "";
    const follow = (explore: Explore): void => {
      if (!selectLive(explore) || selectFraming(explore) === framed) return;
      framed = selectFraming(explore);
      frame(true);
    };
    follow(useExplore.getState());
    return useExplore.subscribe(follow);
  }, []);
  useEffect(
    () => useExploreView.subscribe((view, before) => view.framings !== before.framings && frame(false)),
    [],
  );
  return null;
}
