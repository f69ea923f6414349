import { cross, range } from "d3-array";
import { expect, test } from "vitest";
import { lensWithFieldOfView, lookAt } from "../../../geometry/camera.ts";
import { Kernel } from "../../../gpu/kernel.ts";
import { packGaussians } from "../../../splat/gaussians.ts";
import { gpu, scope } from "../../../testing/gpu.ts";
import { planesInTheWay } from "./cut-away.ts";
import { pictureTextures, SplatPicture } from "./splat-picture.ts";

const readMiddle = new Kernel("test/read middle", [
  `@group(0) @binding(0) var color: texture_2d<f32>;
  @group(0) @binding(1) var depth: texture_2d<f32>;
  @group(0) @binding(2) var<storage, read_write> middle: vec4f;
  @compute @workgroup_size(1)
  fn main() { middle = vec4f(textureLoad(color, vec2u(8), 0).rgb, textureLoad(depth, vec2u(8), 0).r); }`,
]);

/** A wall that faces the origin from `z`, and its Gaussians. */
function wall(z, color) {
  const corners = [0, 1, 3, 2].map((i) => [i & 1 ? z : -z, (i >> 1) * 2.5, z]);
  const gaussians = cross(range(-1, 1, 0.1), range(0.1, 2.4, 0.1), (x, y) => ({
    mean: [x, y, z],
    opacity: 0.95,
    rotation: [0, 0, 0, 1],
    scale: [0.1, 0.1, 0.001],
    color,
  }));
  return { normal: [0, 0, -Math.sign(z)], offset: Math.abs(z), corners, area: 5, gaussians };
}

test("the wall that the viewer is behind is cut away, and a lid hides what is above it", async () => {
  const walls = [wall(1, [1, 0, 0]), wall(-1, [0, 0, 1])];
  const map = packGaussians(walls.flatMap(({ gaussians }) => gaussians));
  const eye = [0, 1.2, 3];
  const camera = { ...lensWithFieldOfView(16, 16, 20), worldFromCamera: lookAt(eye, [0, 1.2, 0]) };
  const [picture, textures] = [new SplatPicture(gpu), pictureTextures(scope, [16, 16])];
  scope.defer(() => picture.dispose());
  const seen = async (planes, lid) => {
    picture.show(map, { planes, floor: 0, lid });
    await picture.draw(camera, textures);
    const middle = scope.buffer(16);
    gpu.dispatch(readMiddle, { ...textures, middle }, 1);
    return [...new Float32Array(await gpu.read(middle))].map((value) => Number(value.toFixed(2)));
  };
  expect(await seen([], 9)).toEqual([1, 0, 0, 1 / 2]);
  expect(await seen(planesInTheWay(walls, 0, eye), 9)).toEqual([0, 0, 1, 1 / 4]);
  expect(await seen([], 0.5)).toEqual([0, 0, 0, 0]);
  expect(planesInTheWay(walls, 0, [0, 1.2, 0])).toEqual([]);
});
