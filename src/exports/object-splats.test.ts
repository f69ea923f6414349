import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { expect, test } from "vitest";
import { boundsOf } from "../geometry/box.ts";
import { box } from "../procedural/parts.ts";
import { objectsToSplatZip } from "./object-splats.ts";

test("an object's Gaussians lie on it in the scene, with the encodings that splat viewers expect", async () => {
  const sceneFromObject = { rotation: [0, 0, 0, 1], scale: 2, translation: [10, 0, 0] };
  const zip = await objectsToSplatZip([
    { id: 5, mesh: box([0.1, 0.1, 0.1], [0, 0, 0], [255, 0, 0]), sceneFromObject },
  ]);
  const [entry] = await new ZipReader(new Uint8ArrayReader(zip)).getEntries();
  const loader = new PLYLoader();
  loader.setCustomPropertyNameMapping({
    dc: ["f_dc_0", "f_dc_1", "f_dc_2"],
    size: ["scale_0", "scale_1", "scale_2"],
    logit: ["opacity"],
  });
  const { position, dc, size, logit } = loader.parse(await entry.arrayBuffer()).attributes;
  const near = (values) => values.map((value) => expect.closeTo(value, 2));
  expect(entry.filename).toBe("object-5.ply");
  expect(boundsOf(position.array)).toEqual({ min: near([9.9, 0, -0.1]), max: near([10.1, 0.2, 0.1]) });
  expect([...dc.array.subarray(0, 3)].map((value) => 0.5 + 0.2820948 * value)).toEqual(near([1, 0, 0]));
  expect(1 / (1 + Math.exp(-logit.array[0]))).toBeGreaterThan(0.99);
  expect(size.array.every((value) => Number.isFinite(value) && Math.exp(value) < 0.03)).toBe(true);
});
