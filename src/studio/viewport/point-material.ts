import {
  attribute,
  cameraProjectionMatrix,
  color,
  colorSpaceToWorking,
  float,
  mix,
  modelViewMatrix,
  positionGeometry,
  varying,
  vec2,
  vec4,
  vertexIndex,
  viewportSize,
} from "three/tsl";
import {
  BufferAttribute,
  BufferGeometry,
  MeshBasicNodeMaterial,
  NoBlending,
  Sphere,
  SRGBColorSpace,
} from "three/webgpu";
import { PALETTE } from "../palette.ts";
import type { PointTriangles } from "./prepare/point-triangles.ts";

const MIN_RADIUS_PIXELS = 0.6;

export interface PointStyle {
  maxRadiusPixels: number;
  /** Below 1, the points fade into the page behind the canvas, though they still hide each other. */
  strength?: number;
  /** The share of the selection's colour. */
  tint?: number;
  depthWrite?: boolean;
}

export function pointGeometry({ centres, radii, srgb }: PointTriangles): BufferGeometry {
  // Its points are never culled, and three.js would measure them only to sort it.
  return Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() })
    .setAttribute("position", new BufferAttribute(centres, 3))
    .setAttribute("radius", new BufferAttribute(radii, 1))
    .setAttribute("srgb", new BufferAttribute(srgb, 4, true));
}

/** Discs that face the camera. */
export function pointMaterial({
  maxRadiusPixels,
  strength = 1,
  tint = 0,
  depthWrite = true,
}: PointStyle): MeshBasicNodeMaterial {
  // The corners of the triangle around a unit disc.
  const angle = float(vertexIndex.mod(3)).mul((2 * Math.PI) / 3);
  const corner = vec2(angle.cos(), angle.sin()).mul(2);
  const radius = attribute("radius", "float");
  const centre = modelViewMatrix.mul(vec4(positionGeometry, 1)).xyz;
  // Set back along the ray, or a surface's discs would swallow the edges of what touches it.
  const clip = cameraProjectionMatrix.mul(vec4(centre.add(centre.normalize().mul(radius).mul(1.5)), 1));
  const focal = cameraProjectionMatrix
    .mul(vec4(0, 1, 0, 0))
    .y.mul(viewportSize.y)
    .div(2);
  const pixels = focal.mul(radius).div(clip.w).clamp(MIN_RADIUS_PIXELS, maxRadiusPixels);
  const measured = colorSpaceToWorking(attribute("srgb", "vec4"), SRGBColorSpace);
  return new MeshBasicNodeMaterial({
    vertexNode: clip.add(vec4(corner.mul(pixels).mul(2).div(viewportSize).mul(clip.w), 0, 0)),
    maskNode: varying(corner).length().lessThan(1),
    outputNode: vec4(varying(mix(measured.rgb, color(PALETTE.selection), tint)), 1).mul(strength),
    blending: NoBlending,
    depthWrite,
  });
}
