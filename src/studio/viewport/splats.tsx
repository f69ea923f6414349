import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import { GaussianSplat } from "three/addons/objects/GaussianSplat.js";
import { colorSpaceToWorking, positionGeometry, vec4 } from "three/tsl";
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  type Mesh,
  MeshBasicNodeMaterial,
  type Node,
  type NodeMaterial,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from "three/webgpu";
import { boxCentre } from "../../geometry/box.ts";
import { usePrepared } from "./prepare/prepared.ts";
import { type SplatArrays, type SplatSource, WIDENING } from "./prepare/splat-arrays.ts";
import { useDisposable } from "./use-disposable.ts";

/** What 3DGS adds to a variance on screen, in square pixels. */
const DILATION = 0.3;

interface SplatsProps {
  /** It must keep its identity. */
  source: SplatSource;
  /** The surface that they lie on. */
  solid: BufferGeometry;
}

/** An object's Gaussians. They are blended over the meshes, and are hidden by those in front of them. */
export default function Splats({ source, solid }: SplatsProps): ReactNode {
  const arrays = usePrepared((worker) => worker.splats(source), [source]);
  return arrays && <Cloud arrays={arrays} solid={solid} />;
}

/**
 * Each object's Gaussians are sorted by themselves, and write no depth. So its surface writes the depth right
 * after them, and hides the splats of a chair that is partly under a table, whichever is drawn first.
 */
function Cloud({ arrays, solid }: { arrays: SplatArrays; solid: BufferGeometry }): ReactNode {
  const splat = useDisposable(() => splatOf(arrays), [arrays]);
  const depthOnly = useDisposable(
    () =>
      new MeshBasicNodeMaterial({
        colorWrite: false,
        transparent: true,
        side: DoubleSide,
        forceSinglePass: true,
      }),
    [],
  );
  const surface = useRef<Mesh>(null);
  useFrame(({ camera }) => {
    const centre = splat.localToWorld(new Vector3(...boxCentre(arrays.bounds)));
    // The far ones first, and no two alike.
    splat.renderOrder = splat.id * 1e-8 - centre.distanceTo(camera.position);
    if (surface.current) surface.current.renderOrder = splat.renderOrder + 1e-9;
  });
  return (
    <>
      <primitive object={splat} />
      <mesh ref={surface} geometry={solid} material={depthOnly} castShadow />
    </>
  );
}

function splatOf({ centres, covariances, colors, harmonics, bounds }: SplatArrays): GaussianSplat {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(centres, 3))
    .setAttribute("covariance", new BufferAttribute(covariances, 6))
    .setAttribute("color", new BufferAttribute(colors, 4, true));
  for (const [i, band] of harmonics.entries())
    geometry.setAttribute(
      `sphericalHarmonics${i + 1}`,
      new BufferAttribute(band, (band.length * 3) / centres.length),
    );
  // Given, or three.js would go through every Gaussian several times to find them.
  const boundingBox = new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
  const extent = { boundingBox, boundingSphere: boundingBox.getBoundingSphere(new Sphere()) };
  const splat = new GaussianSplat(Object.assign(geometry, extent), {
    antialiased: false,
    filterSize: DILATION * WIDENING,
  });
  const material = splat.material as NodeMaterial;
  // Splats are trained on sRGB pictures, and three.js takes their colours for linear.
  const { rgb, a } = colorSpaceToWorking(material.colorNode as Node<"vec4">, SRGBColorSpace);
  const narrowing = positionGeometry.xy
    .lengthSq()
    .mul((1 - WIDENING) / 2)
    .exp();
  material.colorNode = vec4(rgb, a.mul(narrowing));
  return Object.assign(splat, extent, { frustumCulled: false, raycast: () => {} });
}
