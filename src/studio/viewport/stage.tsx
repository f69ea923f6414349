import type { ReactNode } from "react";
import {
  type Box3,
  Color,
  CustomBlending,
  DirectionalLight,
  GridHelper,
  MaxEquation,
  OneFactor,
  OneMinusSrcColorFactor,
  ShadowNodeMaterial,
  Sphere,
  Vector3,
  ZeroFactor,
} from "three/webgpu";
import { PALETTE } from "../palette.ts";
import { useDisposable } from "./use-disposable.ts";

const KEY_DIRECTION = new Vector3(-0.25, 1, 0.4).normalize();
const GRID_METRES = 0.5;
const MAX_GRID_CELLS = 200;

/** How much a shadow darkens the floor's points, and the bare page where there are none. */
const SHADE = { points: 0.62, page: 0.22 };

// The points are faded by their alpha. Ordinary blending would raise it, and so brighten them on a dark page.
const shadowMaterial = new ShadowNodeMaterial({
  color: new Color().setScalar(SHADE.points / SHADE.page),
  opacity: SHADE.page,
  premultipliedAlpha: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: ZeroFactor,
  blendDst: OneMinusSrcColorFactor,
  blendEquationAlpha: MaxEquation,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneFactor,
});

/**
 * Light, and a floor to catch its shadows while the room is `bare` of its shell.
 * The colours hold the room's own light, so most of it is ambient.
 */
export function Stage({ bounds, floor, bare }: { bounds: Box3; floor: boolean; bare: boolean }): ReactNode {
  const { center, radius } = bounds.getBoundingSphere(new Sphere());
  const reach = radius * 1.2;
  const key = useDisposable(() => keyLight(center, reach, floor), [bounds, floor]);
  const grid = useDisposable(() => floorGrid(reach), [reach]);
  const snap = (metres: number): number => Math.round(metres / GRID_METRES) * GRID_METRES;
  return (
    <>
      <hemisphereLight args={["#ffffff", "#c4c0bb", 2.2]} />
      <primitive key={key.uuid} object={key} />
      {floor && (
        <group visible={bare} position={[snap(center.x), 0, snap(center.z)]}>
          <primitive object={grid} />
          <mesh material={shadowMaterial} receiveShadow rotation-x={-Math.PI / 2} scale={2 * reach}>
            <planeGeometry />
          </mesh>
        </group>
      )}
    </>
  );
}

function keyLight(centre: Vector3, reach: number, castShadow: boolean): DirectionalLight {
  const light = Object.assign(new DirectionalLight("#fffaf2", 1.05), { castShadow });
  light.position.copy(centre).addScaledVector(KEY_DIRECTION, reach);
  light.target.position.copy(centre);
  light.target.updateMatrixWorld();
  Object.assign(light.shadow.camera, {
    left: -reach,
    right: reach,
    bottom: -reach,
    top: reach,
    near: 0,
    far: 3 * reach,
  });
  light.shadow.camera.updateProjectionMatrix();
  light.shadow.mapSize.set(1024, 1024);
  light.shadow.radius = 3;
  return light;
}

function floorGrid(reach: number): GridHelper {
  const cells = Math.min(2 * Math.ceil(reach / GRID_METRES), MAX_GRID_CELLS);
  const grid = new GridHelper(cells * GRID_METRES, cells, PALETTE.neutral, PALETTE.neutral);
  Object.assign(grid.material, { transparent: true, opacity: 0.09, depthWrite: false });
  return grid;
}
