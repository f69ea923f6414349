import type { ReactNode } from "react";
import { type Box3, DirectionalLight, GridHelper, ShadowNodeMaterial, Sphere, Vector3 } from "three/webgpu";
import { PALETTE } from "../palette.ts";
import { useDisposable } from "./use-disposable.ts";

const KEY_DIRECTION = new Vector3(-0.3, 1, 0.3).normalize();
const GRID_METRES = 0.5;
/** Lifts the shadows clear of the floor's own noisy points. */
const SHADOW_HEIGHT = 0.012;

const shadowMaterial = new ShadowNodeMaterial({ opacity: 0.32, depthWrite: false });

/** Light, and a floor to catch its shadows. The colours hold the room's own light, so most of it is ambient. */
export function Stage({ bounds, floor }: { bounds: Box3; floor: boolean }): ReactNode {
  const { center, radius } = bounds.getBoundingSphere(new Sphere());
  const cells = 2 * Math.ceil((radius * 1.2) / GRID_METRES);
  const key = useDisposable(keyLight, []);
  const grid = useDisposable(() => floorGrid(cells), [cells]);
  const reach = radius * 1.3;
  const snap = (metres: number): number => Math.round(metres / GRID_METRES) * GRID_METRES;
  return (
    <>
      <hemisphereLight args={["#ffffff", "#8c8782", 2.3]} />
      <primitive
        object={key}
        position={center.clone().addScaledVector(KEY_DIRECTION, reach)}
        target-position={center}
        onUpdate={() => {
          key.target.updateMatrixWorld();
          Object.assign(key.shadow.camera, {
            left: -reach,
            right: reach,
            bottom: -reach,
            top: reach,
            near: 0,
            far: 3 * reach,
          });
          key.shadow.camera.updateProjectionMatrix();
          key.shadow.normalBias = reach / 200;
        }}
      />
      {floor && (
        <group position={[snap(center.x), 0, snap(center.z)]}>
          <primitive object={grid} position-y={-SHADOW_HEIGHT} />
          <mesh
            material={shadowMaterial}
            receiveShadow
            position-y={SHADOW_HEIGHT}
            rotation-x={-Math.PI / 2}
            scale={2 * reach}
          >
            <planeGeometry />
          </mesh>
        </group>
      )}
    </>
  );
}

function keyLight(): DirectionalLight {
  const light = new DirectionalLight("#fffaf2", 1.5);
  light.castShadow = true;
  light.shadow.mapSize.set(1024, 1024);
  light.shadow.radius = 3;
  return light;
}

function floorGrid(cells: number): GridHelper {
  const grid = new GridHelper(cells * GRID_METRES, cells, PALETTE.neutral, PALETTE.neutral);
  Object.assign(grid.material, { transparent: true, opacity: 0.12, depthWrite: false });
  return grid;
}
