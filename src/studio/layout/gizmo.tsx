import { useThree } from "@react-three/fiber";
import type CameraControls from "camera-controls";
import { greatest } from "d3-array";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { Object3D } from "three/webgpu";
import { type Similarity, vec3 } from "../../geometry/transform.ts";
import { centreOf } from "../../inspection/layout/displacement.ts";
import { aboutPoint } from "../../layout/placement.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { useDisposable } from "../viewport/use-disposable.ts";
import { drop } from "./layout-actions.ts";
import { useLayout } from "./layout-state.ts";

/** In one drag. */
const [LEAST_SCALE, MOST_SCALE] = [0.1, 10];

/** Handles at the object's centre. A pose has one scale, so every scaling handle scales all ways. */
export function Gizmo({ object }: { object?: SceneObject }): ReactNode {
  const { camera, gl, invalidate } = useThree();
  const orbit = useThree(({ controls }) => controls) as CameraControls | null;
  const handle = useLayout(({ handle }) => handle);
  const [grip] = useState(() => new Object3D());
  const controls = useDisposable(() => {
    const made = Object.assign(new TransformControls(camera), { size: 1.1 });
    return { made, dispose: () => made.getHelper().dispose() };
  }, [camera]).made;

  const gripped = useEffectEvent((): Similarity | undefined => {
    if (!object) return undefined;
    const factor = greatest(grip.scale.toArray(), (along) => Math.abs(along - 1)) ?? 1;
    const pose = {
      rotation: grip.quaternion.toArray(),
      translation: grip.position.toArray(),
      scale: object.sceneFromObject.scale * Math.min(Math.max(factor, LEAST_SCALE), MOST_SCALE),
    };
    return aboutPoint(pose, vec3.negate(centreOf(object.mesh)));
  });
  const onDrag = useEffectEvent(() => {
    const pose = gripped();
    if (object && pose) useLayout.setState({ dragged: { [object.id]: pose } });
  });
  const onDrop = useEffectEvent(() => {
    const pose = object && useLayout.getState().dragged?.[object.id];
    if (pose) void drop(object, pose);
  });

  useEffect(() => {
    const canvas = gl.domElement;
    const { touchAction } = canvas.style;
    const redraw = (): void => invalidate();
    // The camera hears a press first, so it has to stand back as soon as a handle is under the pointer.
    const yieldCamera = (): void => {
      if (orbit) orbit.enabled = controls.axis === null;
    };
    const listeners = {
      change: redraw,
      "axis-changed": yieldCamera,
      objectChange: () => onDrag(),
      mouseUp: () => onDrop(),
    };
    const entries = Object.entries(listeners) as [keyof typeof listeners, () => void][];
    controls.connect(canvas);
    for (const [type, listener] of entries) controls.addEventListener(type, listener);
    return () => {
      controls.detach().disconnect();
      for (const [type, listener] of entries) controls.removeEventListener(type, listener);
      canvas.style.touchAction = touchAction;
    };
  }, [controls, gl, orbit, invalidate]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: new camera controls detach it
  useEffect(() => {
    if (!object) return;
    const { rotation, translation } = aboutPoint(object.sceneFromObject, centreOf(object.mesh));
    grip.position.fromArray(translation);
    grip.quaternion.fromArray(rotation);
    grip.scale.setScalar(1);
    controls.attach(grip).setMode(handle);
    invalidate();
    return () => {
      controls.detach();
      invalidate();
    };
  }, [controls, grip, object, handle, orbit, invalidate]);

  return (
    <>
      <primitive object={grip} />
      <primitive object={controls.getHelper()} />
    </>
  );
}
