import { range } from "d3-array";
import { Color } from "three";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import compareWgsl from "#shaders/inspection/layout/compare-frame.wgsl?raw";
import { FrameStack } from "../../frames/frame-stack.ts";
import { boundsOf, boxCorners } from "../../geometry/box.ts";
import { maySee } from "../../geometry/camera.ts";
import { transformMesh } from "../../geometry/mesh.ts";
import { similarityMatrix } from "../../geometry/transform.ts";
import { Kernel } from "../../gpu/kernel.ts";
import type { HeldObject } from "../../layout/placement.ts";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";
import { renderMeshes } from "../../raster/render-meshes.ts";
import { MATCH_METRES, RESIDUAL_RAMPS } from "./residual-ramps.ts";

export interface FrameComparison {
  pictures: Record<"photo" | "render" | "color" | "depth", Thumbnail>;
  /** Of the pixels that the masks or the render give to the objects, the share that both do. NaN where there are none. */
  overlap: number;
  /** Of the masks' pixels that have depth, the share that the render meets within `MATCH_METRES`. */
  matched: number;
  /** The mean difference of the channels, from 0 to 1, where both show the objects. */
  colorError: number;
}

const SHADES = 256;
const compare = new Kernel("inspection/compare-frame", [
  `const SHADES = ${SHADES}u;`,
  frameWgsl,
  compareWgsl,
]);

/** A frame beside a render of the objects, and of a shell as id 0. The figures are of object `only`, or of all. */
export function compareFrame(
  stack: FrameStack,
  frame: number,
  objects: readonly HeldObject[],
  only = 0,
): Promise<FrameComparison> {
  const { gpu } = stack;
  return gpu.scoped(async (scope) => {
    const camera = stack.cameras[frame];
    if (!camera) throw new RangeError(`The capture has no frame ${frame}.`);
    const { width, height } = camera;
    const drawn = new FrameStack(scope, [camera]);
    const placed = objects
      .map(({ id, mesh, sceneFromObject }) => ({
        id,
        mesh: transformMesh(mesh, similarityMatrix(sceneFromObject)),
      }))
      .filter(({ mesh }) => mesh.indices.length > 0 && maySee(camera, boxCorners(boundsOf(mesh.positions))));
    renderMeshes(drawn, placed, "unlit");

    const { color, depth } = RESIDUAL_RAMPS;
    const bytes = width * height * 4;
    const outputs = { pictures: scope.buffer(4 * bytes), counts: scope.buffer(5 * 4) };
    const inputs = {
      params: {
        frame: stack.uniformOf(frame),
        only,
        most: [color.most, depth.most],
        tolerance: MATCH_METRES,
      },
      drawnPixels: drawn.buffers.pixels,
      drawnColors: drawn.buffers.colors,
      shades: scope.upload(Uint8Array.from([color, depth].flatMap(({ colourAt }) => shadesOf(colourAt)))),
    };
    gpu.dispatch(compare, { ...stack.buffers, ...inputs, ...outputs }, [width, height]);
    const all = new Uint8Array(await gpu.read(outputs.pictures, 4 * bytes));
    const [either, both, measured, matched, colorSum] = new Uint32Array(await gpu.read(outputs.counts));
    const picture = (k: number): Thumbnail => ({
      width,
      height,
      pixels: all.slice(k * bytes, (k + 1) * bytes),
    });
    return {
      pictures: { photo: picture(0), render: picture(1), color: picture(2), depth: picture(3) },
      overlap: both / either,
      matched: matched / measured,
      colorError: colorSum / both / 255,
    };
  });
}

function shadesOf(colourAt: (share: number) => string): number[] {
  return range(SHADES).flatMap((i) => {
    const hex = new Color(colourAt(i / (SHADES - 1))).getHex();
    return [hex >> 16, (hex >> 8) & 255, hex & 255, 255];
  });
}
