import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useRef, useState } from "react";
import {
  cameraFar,
  cameraNear,
  colorSpaceToWorking,
  positionGeometry,
  screenUV,
  texture,
  vec4,
  viewZToPerspectiveDepth,
} from "three/tsl";
import {
  ExternalTexture,
  LinearFilter,
  MeshBasicNodeMaterial,
  NoBlending,
  type PerspectiveCamera,
  SRGBColorSpace,
  type WebGPURenderer,
} from "three/webgpu";
import { type AdapterDescription, Gpu } from "../../../gpu/gpu.ts";
import { Scope } from "../../../gpu/scope.ts";
import { useStudio } from "../../state/store.ts";
import { pinholeOf } from "../../viewport/lens.ts";
import { useDisposable } from "../../viewport/use-disposable.ts";
import type { CutAway } from "./cut-away.ts";
import { type PictureTextures, pictureTextures, SplatPicture } from "./splat-picture.ts";

/** The picture's pixels, and how many drawings the GPU may be behind. */
const BUDGET = { hardware: { pixels: 3e6, drawings: 3 }, software: { pixels: 5e5, drawings: 1 } };
/** The map is set back by this share of its depth, so that what is drawn on a surface shows. */
const SET_BACK = 0.008;

/** The map, as a picture with depth under everything else. It is drawn again only when it or the camera changes. */
export function SplatMap({ gaussians, cut }: { gaussians: Float32Array; cut: CutAway }): ReactNode {
  const adapter = useStudio(({ adapter }) => adapter) as AdapterDescription;
  const { gl, size, viewport, invalidate } = useThree();
  const budget = BUDGET[adapter.software ? "software" : "hardware"];
  const { device } = (gl as unknown as WebGPURenderer).backend as unknown as { device: GPUDevice };
  const picture = useDisposable(() => new SplatPicture(new Gpu(device, adapter)), [device]);
  const scale = Math.min(viewport.dpr, Math.sqrt(budget.pixels / (size.width * size.height)));
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
  const screen = useDisposable(() => screenFor(picture.gpu, [width, height]), [picture, width, height]);
  const [failure, setFailure] = useState<Error>();
  if (failure) throw failure;

  const drawn = useRef({ gaussians: {}, cut: {}, screen: {}, pose: "", waiting: 0 }).current;
  useFrame(({ camera }) => {
    camera.updateMatrixWorld();
    const pose = [camera.matrixWorld.elements, camera.projectionMatrix.elements].join();
    const isNewMap = drawn.gaussians !== gaussians || drawn.cut !== cut;
    if (!isNewMap && drawn.screen === screen && drawn.pose === pose) return;
    if (drawn.waiting >= budget.drawings) return;
    if (isNewMap) picture.show(gaussians, cut);
    Object.assign(drawn, { gaussians, cut, screen, pose, waiting: drawn.waiting + 1 });
    picture.draw(pinholeOf(camera as PerspectiveCamera, width, height), screen.textures).then((inTime) => {
      // A change may have been passed over while the GPU was behind.
      if (drawn.waiting-- >= budget.drawings || !inTime) invalidate();
    }, setFailure);
  });
  return (
    <mesh material={screen.material} frustumCulled={false} renderOrder={-1}>
      <planeGeometry args={[2, 2]} />
    </mesh>
  );
}

function screenFor(
  gpu: Gpu,
  size: [number, number],
): { textures: PictureTextures; material: MeshBasicNodeMaterial; dispose(): void } {
  const scope = new Scope(gpu);
  const textures = pictureTextures(scope, size);
  const [color, inverseDepth] = [textures.color, textures.depth].map((source) => {
    const wrapped = Object.assign(new ExternalTexture(source), { minFilter: LinearFilter });
    scope.defer(() => wrapped.dispose());
    return texture(wrapped, screenUV);
  });
  const straight = colorSpaceToWorking(vec4(color.rgb.div(color.a.max(1e-3)), 1), SRGBColorSpace);
  const viewZ = inverseDepth.r
    .max(cameraFar.reciprocal())
    .reciprocal()
    .mul(-1 - SET_BACK);
  const material = new MeshBasicNodeMaterial({
    vertexNode: vec4(positionGeometry.xy, 0, 1),
    outputNode: vec4(straight.rgb, 1).mul(color.a),
    depthNode: viewZToPerspectiveDepth(viewZ, cameraNear, cameraFar).min(1),
    blending: NoBlending,
  });
  scope.defer(() => material.dispose());
  return { textures, material, dispose: () => scope.dispose() };
}
