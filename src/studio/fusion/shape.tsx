import type { ThreeEvent } from "@react-three/fiber";
import type { ReactNode } from "react";
import {
  cameraPosition,
  color,
  faceDirection,
  mix,
  modelWorldMatrixInverse,
  normalView,
  positionGeometry,
  positionViewDirection,
  vec4,
  vertexColor,
} from "three/tsl";
import { BufferAttribute, BufferGeometry, DoubleSide, MeshBasicNodeMaterial, type Node } from "three/webgpu";
import type { PackedShape } from "../../flow/fusion-trace.ts";
import { linearColors } from "../../geometry/linear-colors.ts";
import { unpackShape } from "../../inspection/fusion/packed-shape.ts";
import { useDisposable } from "../viewport/use-disposable.ts";

const CLAY = "#cfd2d8";
/** A ghost is drawn this many of its units further off, so that it shows only where it really stands out. */
const GHOST_SETBACK = 8;

interface Drawn {
  shape: PackedShape;
  /** What a slice leaves. */
  keeps: Node<"bool">;
  onClick(event: ThreeEvent<MouseEvent>): void;
}

const facing = normalView.dot(positionViewDirection).abs();
/** From the camera, which shows a form better than the room's flat light does. The inside is dark. */
const light = facing
  .mul(0.55)
  .add(normalView.y.mul(0.25))
  .add(0.3)
  .mul(mix(0.35, 1, faceDirection.max(0)));
const GLASS = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };

/** The fused shape. `stain` is the heat map's colour on it, times its alpha. */
export function FusedShape({
  look,
  stain,
  ...drawn
}: Drawn & { look: "colour" | "clay" | "glass"; stain: Node<"vec4"> }): ReactNode {
  const { keeps: maskNode } = drawn;
  const material = useDisposable(() => {
    if (look === "glass")
      return new MeshBasicNodeMaterial({
        ...GLASS,
        maskNode,
        color: "#9aa1ad",
        opacityNode: mix(0.6, 0.08, facing.sqrt()),
      });
    const own = look === "colour" ? vertexColor().rgb : color(CLAY).mul(stain.a.oneMinus()).add(stain.rgb);
    return new MeshBasicNodeMaterial({ maskNode, side: DoubleSide, colorNode: own.mul(light) });
  }, [look, stain, maskNode]);
  return <Shape {...drawn} material={material} />;
}

export function Ghost({ colour, ...drawn }: Drawn & { colour: string }): ReactNode {
  const { keeps: maskNode, shape } = drawn;
  const material = useDisposable(() => {
    const away = positionGeometry.sub(modelWorldMatrixInverse.mul(vec4(cameraPosition, 1)).xyz).normalize();
    const positionNode = positionGeometry.add(away.mul(GHOST_SETBACK * shape.unit));
    return new MeshBasicNodeMaterial({
      ...GLASS,
      maskNode,
      positionNode,
      color: colour,
      opacityNode: mix(0.85, 0.25, facing),
    });
  }, [colour, maskNode, shape.unit]);
  return <Shape {...drawn} material={material} />;
}

function Shape({ shape, material, onClick }: Drawn & { material: MeshBasicNodeMaterial }): ReactNode {
  const geometry = useDisposable(() => geometryOf(shape), [shape]);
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
