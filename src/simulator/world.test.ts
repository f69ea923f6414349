import { Document, WebIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { decodeWithSharp } from "../cli/decode-with-sharp.ts";
import { boundsOf } from "../geometry/box.ts";
import { addPolygons } from "../io/model.ts";
import { readerOf, textPly } from "../testing/model-files.ts";
import { openWorld } from "./world.ts";

const open = (name, file, unit) => openWorld(name, readerOf({ [name]: file }), decodeWithSharp, unit);

test("nodes named as objects get ids, which their children share", async () => {
  const gltf = new Document();
  const mesh = gltf
    .createMesh()
    .addPrimitive(addPolygons(gltf, { faces: [[0, 1, 2]], positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }));
  const node = (name) => gltf.createNode(name).setMesh(mesh);
  gltf
    .createScene()
    .addChild(node("shell.room"))
    .addChild(node("object.chair").addChild(node("object.chair.0")))
    .addChild(node("object-7-desk"));
  const { meshes, names } = await open("room.glb", await new WebIO().writeBinary(gltf));
  expect(meshes.map(({ id }) => id)).toEqual([0, 1, 1, 2]);
  expect(names).toEqual({ 1: "chair", 2: "desk" });
});

test("a scan of coloured quads opens unlit, in the given unit", async () => {
  const properties = [..."xyz"]
    .map((axis) => `property float ${axis}`)
    .concat(["red", "green", "blue"].map((color) => `property uchar ${color}`));
  const ply = textPly(
    ["element vertex 4", ...properties, "element face 1", "property list uchar int vertex_indices"],
    ["0 0 0 9 9 9", "2000 0 0 9 9 9", "2000 1000 0 9 9 9", "0 1000 0 9 9 9", "4 0 1 2 3"],
  );
  const { meshes, lighting } = await open("mesh.ply", ply, 0.001);
  expect([lighting, meshes[0].mesh.indices.length, boundsOf(meshes[0].mesh.positions).max]).toEqual([
    "unlit",
    6,
    [2, 1, 0],
  ]);
});

test("a file that is no world is named", async () => {
  await expect(open("room.glb", "not a model")).rejects.toThrow(/^room\.glb cannot be opened: /);
});
