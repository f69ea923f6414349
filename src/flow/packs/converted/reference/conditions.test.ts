import { cross, range } from "d3-array";
import { expect, test } from "vitest";
import { scope } from "../../../../testing/gpu.ts";
import {
  expectNear,
  floatsIn,
  networks,
  skipWithoutReference,
  viewIn,
} from "../../../../testing/reference-pack.ts";
import { everyRow, readVectors } from "../../../../testing/reference-vectors.ts";
import { pictureTensors } from "../generation.ts";
import { cropOf, sam3dPictures } from "../pictures.ts";
import { pointScalingOf } from "../view.ts";

skipWithoutReference();

/** By upstream's names: some pixels of a picture, channel after channel. */
async function picturesOf(view) {
  const buffers = sam3dPictures(scope, view, pointScalingOf(view));
  const reader = async (name, channels) => {
    const values = await floatsIn(buffers[name]);
    const at = (i, k) => (name.startsWith("points") && !values[i * 4 + 3] ? Number.NaN : values[i * 4 + k]);
    return (ys, xs) => channels.flatMap((k) => cross(ys, xs, (y, x) => at(y * 518 + x, k)));
  };
  return {
    image: await reader("picture.crop", [0, 1, 2]),
    mask: await reader("picture.crop", [3]),
    pointmap: await reader("points.crop", [0, 1, 2]),
    rgb_image: await reader("picture.full", [0, 1, 2]),
    rgb_image_mask: await reader("picture.full", [3]),
    rgb_pointmap: await reader("points.full", [0, 1, 2]),
  };
}
const ALL = range(518);
const toleranceOf = (picture) => (picture.endsWith("mask") ? 0 : picture.endsWith("image") ? 1e-4 : 1e-5);

test("preprocess", async () => {
  const vectors = await readVectors("preprocess");
  const view = viewIn(vectors);
  const { shift, scale } = pointScalingOf(view);
  expect(cropOf(view, Math.trunc)).toEqual([...vectors.crop_box]);
  expectNear("scaling", [...shift, scale], [...vectors.pointmap_shift, vectors.pointmap_scale[0]], 1e-5);
  for (const [name, pixels] of Object.entries(await picturesOf(view))) {
    const samples = { s7: [range(0, 518, 7), range(0, 518, 7)], row259: [[259], ALL], col259: [ALL, [259]] };
    for (const [part, where] of Object.entries(samples))
      expectNear(`${name}.${part}`, pixels(...where), vectors[`${name}.${part}`], toleranceOf(name));
  }
});

test("preprocess-shrink", async () => {
  const vectors = await readVectors("preprocess-shrink");
  expect(cropOf(viewIn(vectors), Math.trunc)).toEqual([...vectors.crop_box]);
  const { pointmap: _crop, rgb_pointmap: _full, ...pictures } = await picturesOf(viewIn(vectors));
  for (const [name, pixels] of Object.entries(pictures))
    expectNear(
      name,
      pixels(range(240, 280, name.endsWith("mask") ? 1 : 3), ALL),
      vectors[`${name}.band`],
      toleranceOf(name),
    );
});

test("preprocess-nearest", async () => {
  const { sizes: sides, index } = await readVectors("preprocess-nearest");
  for (const [k, width] of sides.entries()) {
    const points = Float32Array.from({ length: width * 3 * 20 }, (_, i) => Math.floor(i / 3) % width);
    const photo = { buffer: scope.buffer(width * 80), first: 0, scale: 1 };
    const view = { width, height: 20, points, photo, mask: new Uint8Array(width * 20).fill(1, 0, 3) };
    const drawn = await floatsIn(sam3dPictures(scope, view, { shift: [0, 0, 0], scale: 1 })["points.full"]);
    expectNear(
      `side ${width}`,
      ALL.map((x) => drawn[(259 * 518 + x) * 4]),
      index.subarray(k * 518, (k + 1) * 518),
      0,
    );
  }
});

test.each([
  ["condition1", "shape-condition"],
  ["condition2", "detail-condition"],
])("%s", async (file, network) => {
  const view = viewIn(await readVectors("preprocess"));
  const { tokens, ...inner } = await readVectors(file);
  const labelOf = (name) => name.replace(".s23", "").replace("points", "point_tokens");
  const inputs = await pictureTensors(networks, sam3dPictures(scope, view, pointScalingOf(view)));
  const outputs = await networks.run(scope, network, inputs, [
    "condition",
    ...Object.keys(inner).map(labelOf),
  ]);
  expectNear("tokens", outputs.condition.data, tokens, 1e-4);
  for (const [name, expected] of Object.entries(inner))
    expectNear(name, everyRow(outputs[labelOf(name)].data, expected.shape[2], 23), expected, 1e-4);
});
