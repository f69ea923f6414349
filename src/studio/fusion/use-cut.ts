import { useThree } from "@react-three/fiber";
import { useLayoutEffect, useMemo } from "react";
import { cameraPosition, positionWorld, uniform, vec4 } from "three/tsl";
import { type Camera, type Node, type Vector3, Vector4 } from "three/webgpu";
import { type Mat4, mat4, toRows } from "../../geometry/transform.ts";
import type { FusionView } from "./state.ts";

/** A cut shape stands out of the slice by this share of a cell, so that its outline shows on the map. */
const LIP = 0.3;

/** What a slice takes away: all that is on the camera's side of it. */
export interface Cut {
  keeps: Node<"bool">;
  hides(point: Vector3, camera: Camera): boolean;
}

export function useCut(sceneFromCells: Mat4, slice: FusionView["slice"]): Cut {
  const invalidate = useThree(({ invalidate }) => invalidate);
  const { plane, ...cut } = useMemo(() => {
    // It gives the distance from the slice in cells. With no slice it is zero, and keeps everything.
    const plane = uniform(new Vector4(0, 0, 0, 0));
    const from = (point: Node<"vec3">): Node<"float"> => plane.dot(vec4(point, 1));
    const distance = ({ x, y, z }: Vector3): number => plane.value.dot(new Vector4(x, y, z, 1));
    return {
      plane,
      keeps: from(positionWorld).mul(from(cameraPosition).sign()).lessThan(LIP),
      hides: (point: Vector3, camera: Camera) =>
        distance(point) * Math.sign(distance(camera.position)) >= LIP,
    };
  }, []);
  useLayoutEffect(() => {
    plane.value.set(0, 0, 0, 0);
    if (slice) plane.value.fromArray(toRows(mat4.inverse(sceneFromCells))[slice.axis]).w -= slice.layer + 0.5;
    invalidate();
  }, [plane, sceneFromCells, slice, invalidate]);
  return cut;
}
