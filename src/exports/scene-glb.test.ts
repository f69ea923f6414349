import { WebIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";
import { expect, test } from "vitest";
import { decodeWithSharp } from "../cli/decode-with-sharp.ts";
import { placedObjects } from "../experiments/placed-objects.ts";
import { similarityMatrix } from "../geometry/transform.ts";
import { readGlbObjects } from "../io/read-glb-objects.ts";
import { tinyScene } from "../testing/tiny-scene.ts";
import { sceneToGlb } from "./scene-glb.ts";

async function validNodes(scene) {
  const glb = await sceneToGlb(scene);
  const { issues } = await validateBytes(glb);
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  return (await new WebIO().readBinary(glb)).getRoot().listNodes();
}

test("an object is a named node that carries its transform", async () => {
  const scene = tinyScene();
  const nodes = await validNodes(scene);
  expect(nodes.map((node) => node.getName())).toEqual(["object-3-stool", "object-300", "room"]);
  const expected = similarityMatrix(scene.objects[0].sceneFromObject);
  expect(nodes[0].getWorldMatrix()).toEqual(expected.map((value) => expect.closeTo(value, 6)));
});

test("vertices have outward normals, linear colours and the measured flag", async () => {
  const [primitive] = (await validNodes(tinyScene()))[0].getMesh().listPrimitives();
  const corner = expect.closeTo(-Math.sqrt(1 / 3), 6);
  expect(primitive.getAttribute("NORMAL").getElement(0, [])).toEqual([corner, corner, corner]);
  expect(primitive.getAttribute("COLOR_0").getElement(3, [])[0]).toBeCloseTo(0.2158, 3);
  expect([...primitive.getAttribute("_MEASURED").getArray()]).toEqual([0, 1, 1, 0]);
  expect(primitive.getMaterial().getMetallicFactor()).toBe(0);
});

test("read back, the objects are in the capture's frame with their colours and textures", async () => {
  const scene = tinyScene();
  const read = await readGlbObjects(await sceneToGlb(scene), decodeWithSharp);
  expect([...read.keys()]).toEqual([3, 300]);
  for (const [id, [{ positions }]] of placedObjects(scene)) {
    expect([...read.get(id)[0].positions]).toEqual([...positions].map((value) => expect.closeTo(value, 5)));
  }
  expect(read.get(3)[0].colors).toEqual(scene.objects[0].mesh.colors);
  const { texture } = read.get(300)[0];
  expect({ ...texture, texels: Uint8Array.from(texture.texels) }).toEqual(scene.objects[1].mesh.texture);
});

test("a scene without objects is valid", async () => {
  expect(await validNodes({ ...tinyScene(), objects: [], shell: undefined })).toEqual([]);
});

test("flat and empty meshes are valid", async () => {
  const scene = tinyScene();
  scene.objects[0].mesh.positions.fill(1);
  scene.objects[1].mesh.indices = new Uint32Array();
  expect(await validNodes(scene)).toHaveLength(3);
});
