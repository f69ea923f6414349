import { type ThreeEvent, useThree } from "@react-three/fiber";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import {
  cameraPosition,
  color,
  faceDirection,
  mix,
  normalView,
  positionViewDirection,
  positionWorld,
  uniform,
  vec4,
  vertexColor,
} from "three/tsl";
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DoubleSide,
  MeshBasicNodeMaterial,
  type Node,
  type Vector3,
  Vector4,
} from "three/webgpu";
import type { PackedShape } from "../../flow/fusion-trace.ts";
import { linearColors } from "../../geometry/linear-colors.ts";
import { type Mat4, mat4, toRows } from "../../geometry/transform.ts";
import { unpackShape } from "../../inspection/fusion/packed-shape.ts";
import { useDisposable } from "../viewport/use-disposable.ts";
import type { FusionView } from "./state.ts";

const CLAY = "#cfd2d8";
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

interface ShapeProps {
  shape: PackedShape;
  look: "colour" | "clay" | "glass";
  tint?: string;
  cut: Cut;
  onClick?(event: ThreeEvent<MouseEvent>): void;
}

/** It is lit from the camera, which shows its form better than the room's flat light does. */
export function Shape({ shape, look, tint = CLAY, cut: { keeps }, onClick }: ShapeProps): ReactNode {
  const geometry = useDisposable(() => geometryOf(shape), [shape]);
  const material = useDisposable(() => {
    const facing = normalView.dot(positionViewDirection).abs();
    const isGlass = look === "glass";
    const light = facing
      .mul(0.55)
      .add(normalView.y.mul(0.25))
      .add(0.3)
      .mul(mix(0.35, 1, faceDirection.max(0)));
    return new MeshBasicNodeMaterial({
      colorNode: isGlass ? color(tint) : (look === "colour" ? vertexColor().rgb : color(tint)).mul(light),
      opacityNode: isGlass ? mix(0.75, 0.12, facing.sqrt()) : null,
      transparent: isGlass,
      depthWrite: !isGlass,
      maskNode: keeps,
      side: DoubleSide,
      forceSinglePass: true,
    });
  }, [look, tint, keeps]);
  // biome-ignore lint/a11y/noStaticElementInteractions: a three.js mesh; the cell's fields are its keyboard path
  return shape.indexCount > 0 && <mesh geometry={geometry} material={material} onClick={onClick} />;
}

function geometryOf(shape: PackedShape): BufferGeometry {
  const { positions, colors, indices } = unpackShape(shape);
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("color", new BufferAttribute(linearColors(colors), 3));
  geometry.computeVertexNormals();
  return geometry;
}
