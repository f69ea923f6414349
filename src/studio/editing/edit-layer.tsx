import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import { type Object3D, Raycaster, Vector2, Vector3 } from "three/webgpu";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import { PALETTE } from "../palette.ts";
import { useShortcuts } from "../state/shortcuts.ts";
import { useStudio } from "../state/store.ts";
import { Lines } from "../viewport/lines.tsx";
import { CLICK_SLACK } from "../viewport/objects.tsx";
import { lengthLabel, markPoint, stopMeasuring, useMeasuring } from "./rulers.ts";

export function EditLayer(): ReactNode {
  const rulers = useStudio(({ run, shown }) => (run ? undefined : shown?.rulers));
  const { on, start } = useMeasuring();
  const ends = useMemo(() => rulers?.flat() ?? [], [rulers]);
  return (
    <>
      {on && <PointPicker />}
      {ends.length > 0 && <Lines points={ends} colour={PALETTE.selection} width={2} onTop />}
      {start && <Marker at={start} />}
      {rulers?.map((ruler) => (
        <group key={ruler.join()}>
          <Marker at={ruler[0]} />
          <Marker at={ruler[1]} />
          <Marker at={vec3.lerp(...ruler, 0.5)} text={lengthLabel(ruler)} />
        </group>
      ))}
    </>
  );
}

/** Takes the canvas's clicks, so that measuring selects nothing. */
function PointPicker(): null {
  const { gl, scene, camera } = useThree();
  useShortcuts("Edit", [{ keys: "Escape", name: "Stop measuring", run: stopMeasuring }]);
  useEffect(() => {
    const canvas = gl.domElement;
    const controller = new AbortController();
    const options = { signal: controller.signal, capture: true };
    const down = new Vector2();
    canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => down.set(offsetX, offsetY), options);
    const onClick = (event: MouseEvent): void => {
      event.stopPropagation();
      const { offsetX: x, offsetY: y } = event;
      if (down.distanceTo(new Vector2(x, y)) > CLICK_SLACK) return;
      const surfaces: Object3D[] = [];
      scene.traverseVisible((object) => object.userData.isSurface && surfaces.push(object));
      const raycaster = new Raycaster();
      raycaster.setFromCamera(
        new Vector2((x / canvas.clientWidth) * 2 - 1, 1 - (y / canvas.clientHeight) * 2),
        camera,
      );
      const [hit] = raycaster.intersectObjects(surfaces, false);
      if (hit) markPoint(hit.point.toArray());
    };
    canvas.addEventListener("click", onClick, options);
    canvas.classList.add("measuring");
    return () => {
      controller.abort();
      canvas.classList.remove("measuring");
    };
  }, [gl, scene, camera]);
  return null;
}

/** A dot or a label of the page, which follows a point of the scene and stays sharp. */
function Marker({ at, text = "" }: { at: Vec3; text?: string }): null {
  const { gl, invalidate } = useThree();
  const element = useMemo(
    () => Object.assign(document.createElement("span"), { className: "ruler-mark", textContent: text }),
    [text],
  );
  useEffect(() => {
    gl.domElement.after(element);
    invalidate();
    return () => element.remove();
  }, [gl, element, invalidate]);
  useFrame(({ camera, size }) => {
    camera.updateMatrixWorld();
    const { x, y, z } = new Vector3(...at).project(camera);
    element.hidden = Math.max(Math.abs(x), Math.abs(y), z) > 1;
    element.style.translate = `${((x + 1) / 2) * size.width}px ${((1 - y) / 2) * size.height}px`;
  });
  return null;
}
