import { useThree } from "@react-three/fiber";
import { useLayoutEffect, useMemo } from "react";
import { positionWorld, texture3D, uniform, vec4 } from "three/tsl";
import { Color, Data3DTexture, LinearFilter, Matrix4, type Node } from "three/webgpu";
import { type Mat4, mat4, type Vec3 } from "../../geometry/transform.ts";
import type { HotCell } from "../../inspection/fusion/heat-map.ts";
import { useDisposable } from "../viewport/use-disposable.ts";
import { cellColour } from "./labels.ts";

/** The heat map as a colour for any surface among the cells, times its alpha. It is whole at the threshold. */
export function useStain(
  cells: HotCell[],
  [x, y, z]: Vec3,
  sceneFromCells: Mat4,
  threshold: number,
): Node<"vec4"> {
  const invalidate = useThree(({ invalidate }) => invalidate);
  const volume = useDisposable(
    () =>
      Object.assign(new Data3DTexture(new Uint8Array(x * y * z * 4), x, y, z), {
        minFilter: LinearFilter,
        magFilter: LinearFilter,
      }),
    [x, y, z],
  );
  const { volumeFromScene, stain } = useMemo(() => {
    const volumeFromScene = uniform(new Matrix4());
    return { volumeFromScene, stain: texture3D(volume, volumeFromScene.mul(vec4(positionWorld, 1)).xyz) };
  }, [volume]);
  useLayoutEffect(() => {
    const [texels, colour] = [(volume.image.data as Uint8Array).fill(0), new Color()];
    for (const hot of cells) {
      const alpha = 255 * Math.min((hot.heat / Math.max(threshold, 0.01)) ** 2, 1);
      if (alpha >= 1) texels.set([...colour.set(cellColour(hot)).multiplyScalar(alpha), alpha], hot.cell * 4);
    }
    volume.needsUpdate = true;
    volumeFromScene.value.fromArray(mat4.inverse(mat4.scale(sceneFromCells, [x, y, z])));
    invalidate();
  }, [cells, threshold, volume, volumeFromScene, sceneFromCells, x, y, z, invalidate]);
  return stain;
}
