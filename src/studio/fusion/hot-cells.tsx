import { type ThreeEvent, useThree } from "@react-three/fiber";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import { normalGeometry, vec3 } from "three/tsl";
import { BoxGeometry, Color, InstancedMesh, Matrix4, MeshBasicNodeMaterial } from "three/webgpu";
import type { Vec3 } from "../../geometry/transform.ts";
import type { HotCell } from "../../inspection/fusion/heat-map.ts";
import { voxelAt } from "../../volume/grid.ts";
import { useDisposable } from "../viewport/use-disposable.ts";
import { cellColour } from "./labels.ts";
import { useFusionView } from "./state.ts";

/** In cells: the largest block's side, and a tile's side and thickness in a slice. */
const [BLOCK, TILE, TILE_THICKNESS] = [0.7, 1, 0.04];
const COLD = new Color("#3a3e47");

interface HotCellsProps {
  cells: HotCell[];
  size: Vec3;
  /** The mesh's `userData.cells` tells which cell an instance is. */
  onClick(event: ThreeEvent<MouseEvent>): void;
}

/** The heat map, in the cells' frame: blocks that grow with their heat, or one layer of tiles. */
export function HotCells({ cells, size, onClick }: HotCellsProps): ReactNode {
  const { threshold, slice } = useFusionView();
  const invalidate = useThree(({ invalidate }) => invalidate);
  const geometry = useDisposable(() => new BoxGeometry(), []);
  // Tops are as the legend has them, and sides a little darker.
  const material = useDisposable(
    () => new MeshBasicNodeMaterial({ colorNode: vec3(normalGeometry.abs().dot(vec3(0.62, 1, 0.8))) }),
    [],
  );
  const capacity = size[0] * size[1] * size[2];
  const mesh = useDisposable(() => {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.setColorAt(0, COLD);
    return mesh;
  }, [geometry, material, capacity]);
  const drawn = useMemo(
    () =>
      cells.filter(({ cell, heat }) =>
        slice ? voxelAt(size, cell)[slice.axis] === slice.layer : heat > 0 && heat >= threshold,
      ),
    [cells, size, slice, threshold],
  );
  useLayoutEffect(() => {
    const [matrix, colour] = [new Matrix4(), new Color()];
    for (const [i, hot] of drawn.entries()) {
      const [x, y, z] = voxelAt(size, hot.cell);
      const [width, height, depth] = size.map((_, axis) =>
        slice ? (axis === slice.axis ? TILE_THICKNESS : TILE) : BLOCK * Math.sqrt(hot.heat),
      );
      mesh.setMatrixAt(i, matrix.makeScale(width, height, depth).setPosition(x + 0.5, y + 0.5, z + 0.5));
      colour.set(cellColour(hot));
      mesh.setColorAt(i, slice && hot.view !== undefined ? colour.lerp(COLD, 1 - hot.heat) : colour);
    }
    Object.assign(mesh, {
      count: drawn.length,
      visible: drawn.length > 0,
      userData: { cells: drawn.map(({ cell }) => cell) },
    });
    for (const attribute of [mesh.instanceMatrix, mesh.instanceColor])
      if (attribute) attribute.needsUpdate = true;
    mesh.computeBoundingSphere();
    invalidate();
  }, [mesh, drawn, size, slice, invalidate]);
  // biome-ignore lint/a11y/noStaticElementInteractions: a three.js mesh; the cell's fields are its keyboard path
  return <primitive object={mesh} onClick={onClick} />;
}
