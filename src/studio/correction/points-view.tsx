import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { type Camera, Vector2, Vector3 } from "three/webgpu";
import { distanceToPlane } from "../../geometry/plane.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import type { Survey } from "../../pipeline/scene.ts";
import { PALETTE } from "../palette.ts";
import { useView } from "../state/view.ts";
import { sceneBounds } from "../viewport/bounds.ts";
import { POINT_STYLES, Points, usePointGroups, usePointMaterials } from "../viewport/capture-points.tsx";
import { frustum } from "../viewport/frustum.ts";
import { Lines } from "../viewport/lines.tsx";
import { CLICK_SLACK } from "../viewport/objects.tsx";
import type { PointTriangles } from "../viewport/prepare/point-triangles.ts";
import { StudioCanvas } from "../viewport/studio-canvas.tsx";
import { useFraming } from "../viewport/use-framing.ts";
import { useOrbit } from "../viewport/use-orbit.ts";
import { useCorrection } from "./correction-state.ts";
import { clickAt } from "./edit-actions.ts";
import { tintByIds } from "./id-colour.ts";

/** How far from a point a click may be, in pixels. */
const PICK_RADIUS = 6;
const TINT = 0.7;
const FRUSTUM_SHARE = 0.04;
const STYLES = {
  floor: POINT_STYLES.floor,
  wall: POINT_STYLES.wall,
  solid: { maxRadiusPixels: 2.5 },
  faint: { maxRadiusPixels: 2.5, strength: 0.5 },
};

/** The capture's points, in their objects' colours, and the camera of the frame on view. */
export function PointsView({ survey }: { survey: Survey }): ReactNode {
  return (
    <StudioCanvas aria-label="3D view of the masks">
      <Cloud survey={survey} />
    </StudioCanvas>
  );
}

function Cloud({ survey }: { survey: Survey }): ReactNode {
  const selected = useView(({ selected }) => selected);
  const frame = useCorrection(({ frame }) => frame);
  // Edits must not move the view, or resize the points.
  const [bounds] = useState(() => sceneBounds(survey));
  useFraming(useOrbit(), survey, bounds);
  const points = useMemo(() => {
    const colors = survey.points.colors.slice();
    tintByIds(colors, 3, survey.points.ids, () => TINT);
    return { ...survey.points, colors };
  }, [survey]);
  const camera = useMemo(
    () => frustum(survey.views[frame].camera, FRUSTUM_SHARE * bounds.getSize(new Vector3()).length()),
    [survey.views, frame, bounds],
  );
  const groups = usePointGroups(points, survey.room, bounds);
  const materials = usePointMaterials(STYLES);
  usePicking(groups);
  const styleOf = ({ kind, id }: PointTriangles): keyof typeof STYLES => {
    if (kind === "floor" || kind === "wall") return kind;
    return selected === undefined || selected === id ? "solid" : "faint";
  };
  return (
    <>
      {groups.map((group) => (
        <Points key={group.key} group={group} material={materials[styleOf(group)]} />
      ))}
      <Lines points={camera} colour={PALETTE.anchor} width={2} />
    </>
  );
}

function usePicking(groups: PointTriangles[]): void {
  const camera = useThree(({ camera }) => camera);
  const canvas = useThree(({ gl }) => gl.domElement);
  useEffect(() => {
    const pressed = new Vector2();
    const onDown = ({ offsetX, offsetY }: MouseEvent): void => void pressed.set(offsetX, offsetY);
    const onClick = ({ offsetX, offsetY, shiftKey }: MouseEvent): void => {
      if (pressed.distanceTo(new Vector2(offsetX, offsetY)) > CLICK_SLACK) return;
      const point = pointAt(pressed, canvas, camera, groups);
      if (point) void clickAt(point, shiftKey);
    };
    const controller = new AbortController();
    canvas.addEventListener("pointerdown", onDown, controller);
    canvas.addEventListener("click", onClick, controller);
    return () => controller.abort();
  }, [camera, canvas, groups]);
}

/** The nearest point under the pointer, of those that are drawn. */
function pointAt(
  at: Vector2,
  { clientWidth, clientHeight }: Element,
  camera: Camera,
  groups: PointTriangles[],
): Vec3 | undefined {
  const [eye, seen] = [camera.position.toArray(), new Vector3()];
  let nearest: { point?: Vec3; depth: number } = { depth: 1 };
  for (const { plane, centres } of groups) {
    if (plane && distanceToPlane(plane, eye) < 0) continue;
    for (let first = 0; first < centres.length; first += 9) {
      const { x, y, z } = seen.fromArray(centres, first).project(camera);
      const gap = Math.hypot(((1 + x) * clientWidth) / 2 - at.x, ((1 - y) * clientHeight) / 2 - at.y);
      if (gap < PICK_RADIUS && z > 0 && z < nearest.depth)
        nearest = { point: [...centres.subarray(first, first + 3)], depth: z };
    }
  }
  return nearest.point;
}
