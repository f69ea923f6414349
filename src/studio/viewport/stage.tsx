import { useFrame } from "@react-three/fiber";
import { type ReactNode, useEffect, useRef } from "react";
import { vec3, vec4 } from "three/tsl";
import {
  CustomBlending,
  DirectionalLight,
  GridHelper,
  MaxEquation,
  type Node,
  NodeMaterial,
  OneFactor,
  OneMinusSrcColorFactor,
  type Sphere,
  Vector3,
  ZeroFactor,
} from "three/webgpu";
import { PALETTE } from "../palette.ts";
import { useDisposable } from "./use-disposable.ts";

const KEY_DIRECTION = new Vector3(-0.25, 1, 0.4).normalize();
/** The fill light is level, and this far round from the viewer. */
const FILL_TURN = 0.6;
const GRID_METRES = 0.5;
const MAX_GRID_CELLS = 200;
/** The floor goes under all else that is blended. */
const FLOOR_ORDER = -1e6;

/** How much the shade darkens the floor's points, and the bare page where there are none. */
const SHADE = { points: 0.9, page: 0.4 };

interface StageProps {
  area: Sphere;
  floor: boolean;
  /** Whether the room has no shell on view to catch the shade. */
  bare: boolean;
  shade: Node<"float">;
}

/**
 * Light, and a floor. The colours hold the room's own light, so most of it is ambient, and what faces up shows
 * its own colour.
 */
export function Stage({ area, floor, bare, shade }: StageProps): ReactNode {
  const { center, radius } = area;
  // The lights last, since new ones would have every shader built again.
  const key = useDisposable(
    () => Object.assign(new DirectionalLight("#fffaf2", 0.85), { castShadow: true }),
    [],
  );
  useEffect(() => aim(key, area), [key, area]);
  const fill = useRef<DirectionalLight>(null);
  useFrame(({ camera }) => {
    fill.current?.position
      .set(1, 0, 0)
      .applyQuaternion(camera.quaternion)
      .setY(0)
      .cross(DirectionalLight.DEFAULT_UP);
    fill.current?.position.applyAxisAngle(DirectionalLight.DEFAULT_UP, FILL_TURN);
  });
  const grid = useDisposable(() => floorGrid(radius), [radius]);
  const material = useDisposable(() => shadeMaterial(shade), [shade]);
  const snap = (metres: number): number => Math.round(metres / GRID_METRES) * GRID_METRES;
  return (
    <>
      <hemisphereLight args={["#ffffff", "#bfbab4", 2.38]} />
      <primitive object={key} />
      <directionalLight ref={fill} intensity={0.7} />
      <group visible={floor && bare} position={[snap(center.x), 0, snap(center.z)]}>
        <primitive object={grid} renderOrder={FLOOR_ORDER} />
        <mesh material={material} renderOrder={FLOOR_ORDER} rotation-x={-Math.PI / 2} scale={2 * radius}>
          <planeGeometry />
        </mesh>
      </group>
    </>
  );
}

function aim(light: DirectionalLight, { center, radius }: Sphere): void {
  light.position.copy(center).addScaledVector(KEY_DIRECTION, radius);
  light.target.position.copy(center);
  light.target.updateMatrixWorld();
  const { camera, mapSize } = Object.assign(light.shadow, { radius: 5 });
  Object.assign(camera, {
    left: -radius,
    right: radius,
    bottom: -radius,
    top: radius,
    near: 0,
    far: 3 * radius,
  });
  camera.updateProjectionMatrix();
  mapSize.set(1024, 1024);
}

// The points are faded by their alpha. Ordinary blending would raise it, and so brighten them on a dark page.
function shadeMaterial(shade: Node<"float">): NodeMaterial {
  return Object.assign(new NodeMaterial(), {
    fragmentNode: vec4(vec3(SHADE.points), SHADE.page).mul(shade),
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: ZeroFactor,
    blendDst: OneMinusSrcColorFactor,
    blendEquationAlpha: MaxEquation,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneFactor,
  });
}

function floorGrid(reach: number): GridHelper {
  const cells = Math.min(2 * Math.ceil(reach / GRID_METRES), MAX_GRID_CELLS);
  const grid = new GridHelper(cells * GRID_METRES, cells, PALETTE.neutral, PALETTE.neutral);
  Object.assign(grid.material, { transparent: true, opacity: 0.09, depthWrite: false });
  return grid;
}
