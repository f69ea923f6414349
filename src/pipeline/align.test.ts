import { Document } from "@gltf-transform/core";
import { KHRMaterialsClearcoat } from "@gltf-transform/extensions";
import { decode } from "fast-png";
import { validateBytes } from "gltf-validator";
import { parse } from "npyjs";
import { expect, test } from "vitest";
import { fileTreeOf } from "../capture/file-tree.ts";
import { decodeWithSharp } from "../cli/decode-with-sharp.ts";
import { placedObjects } from "../experiments/placed-objects.ts";
import { placedAssetsToGlb, placedSplatsToZip } from "../exports/placed-assets.ts";
import { boundsOf } from "../geometry/box.ts";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { fromRows, mat4, transformPoints } from "../geometry/transform.ts";
import { addPolygons } from "../io/model.ts";
import { interleaved, readPly } from "../io/ply.ts";
import { readGlbObjects } from "../io/read-glb-objects.ts";
import { gltfIo, readGlb } from "../io/read-gltf.ts";
import { writeSplatPly } from "../io/write-splat-ply.ts";
import { surfaceGaussians } from "../splat/surface-gaussians.ts";
import { block, FLOOR, orbit, photograph, table } from "../testing/box-room.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { RED_OVER_BLUE } from "../testing/model-files.ts";
import { align } from "./align.ts";
import { exportViews } from "./export-views.ts";
import { openAssets } from "./open-assets.ts";
import { PRESETS } from "./settings.ts";

const Z_UP = mat4.rotationX(Math.PI / 2);
const [crate, desk] = [block([0.5, 0.6, 0.35], [-0.75, 0, 0]), table(0.45, 0)];
const instanceNames = { 1: "crate", 2: "Writing desk/../x", 3: "stool", 4: "Stool" };
const OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

async function options() {
  const stack = photograph(scope, [FLOOR, crate, desk], orbit(8, 300), Z_UP);
  const frames = stack.cameras.map(({ worldFromCamera }, i) => ({
    name: `${i}`,
    worldFromCamera,
    load: () => stack.read(i),
  }));
  const capture = { name: "test", format: "test", frames, hasMasks: true, instanceNames, notes: [] };
  return { gpu, capture, settings: PRESETS.best };
}

const treeOf = (files) =>
  fileTreeOf(
    "drop",
    Object.entries(files).map(([path, content]) => ({ path, open: async () => new Blob([content]) })),
  );
const open = async (files, assign) =>
  openAssets(await treeOf(files), decodeWithSharp, { instanceNames, assign });
const expectBox = (points, mesh, within) => {
  const [found, wanted] = [points, transformMesh(mesh, Z_UP).positions].map((p) =>
    Object.values(boundsOf(p)).flat(),
  );
  expect(Math.max(...found.map((value, i) => Math.abs(value - wanted[i])))).toBeLessThan(within);
};

/** The mesh in two halves under one node, one of them with a texture and a clear coat. */
function glbOf({ positions, indices }, name, matrix) {
  const gltf = new Document();
  const faces = Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(i * 3, i * 3 + 3)]);
  const coated = gltf
    .createMaterial("coated")
    .setBaseColorTexture(gltf.createTexture().setMimeType("image/png").setImage(RED_OVER_BLUE))
    .setExtension(
      "KHR_materials_clearcoat",
      gltf.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(0.5),
    );
  const uvs = new Float32Array((positions.length / 3) * 2).map((_, i) => i % 3);
  const halves = [
    addPolygons(gltf, { positions, uvs, faces: faces.slice(0, 6) }).setMaterial(coated),
    addPolygons(gltf, { positions, faces: faces.slice(6) }),
  ];
  const node = gltf.createNode(name).setMatrix(matrix);
  for (const half of halves)
    node.addChild(gltf.createNode("half").setMesh(gltf.createMesh().addPrimitive(half)));
  gltf.createScene().addChild(node);
  return gltfIo.writeBinary(gltf);
}

test("a GLB and splats are placed, and come out as they went in", async () => {
  const off = mat4.rotateY(mat4.translate(Z_UP, [0.08, 0.03, -0.05]), 0.1);
  const { gaussians } = surfaceGaussians(transformMesh(crate, off), 3000, new Random(0));
  const assets = await open({
    "a.glb": await glbOf(desk, "object-2", off),
    "Crate.ply": writeSplatPly(gaussians),
    "object-9.obj": OBJ,
  });
  const events = [];
  const scene = await align({ ...(await options()), assets, onEvent: ({ type }) => events.push(type) });
  expect([...new Set(events)]).toEqual(["progress", "survey", "leftOut", "selected", "object", "layout"]);
  expect(scene.leftOut).toMatchObject([{ id: 9 }]);

  const glb = await placedAssetsToGlb(scene, assets.assets);
  expect((await validateBytes(glb)).issues.messages.filter(({ severity }) => severity < 1)).toEqual([]);
  expectBox(mergeMeshes((await readGlbObjects(glb, decodeWithSharp)).get(2)).positions, desk, 0.01);
  const [half] = (await readGlb(glb))
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === "half")
    .getMesh()
    .listPrimitives();
  expect(half.getAttribute("POSITION").getArray()).toEqual(desk.positions);
  expect(half.getMaterial().getBaseColorTexture().getImage()).toEqual(RED_OVER_BLUE);
  expect(half.getMaterial().getExtension("KHR_materials_clearcoat").getClearcoatFactor()).toBe(0.5);

  const zip = await treeOf({ "s.zip": await placedSplatsToZip(scene, assets.assets) });
  const means = interleaved(readPly(await zip.bytes("object-1.ply")).elements.get("vertex"), ["x", "y", "z"]);
  expect(means).toHaveLength(9000);
  expectBox(transformPoints(means, mat4.inverse(scene.survey.sceneFromCapture)), crate, 0.01);
});

test("a stretched GLB comes out valid and in the right proportions, found by its place if there are no masks", async () => {
  const squat = mat4.scale(mat4.rotateY(mat4.translate(Z_UP, [-0.7, 0, 0.05]), 0.3), [1.15, 0.9, 1]);
  const assets = await open({ "a.glb": await glbOf(block([0.5, 0.6, 0.35], [0, 0, 0]), "object-77", squat) });
  const { capture } = await options();
  const scene = await align({
    gpu,
    assets,
    capture: { ...capture, hasMasks: false },
    settings: { ...PRESETS.best, stretch: true },
  });
  const glb = await placedAssetsToGlb(scene, assets.assets);
  expect((await validateBytes(glb)).issues.numErrors).toBe(0);
  expectBox(mergeMeshes((await readGlbObjects(glb, decodeWithSharp)).get(77)).positions, crate, 0.01);
  expectBox(placedObjects(scene).get(77)[0].positions, crate, 0.01);
});

test("an asset takes its instance from the user's choice, an id, a folder, or an instance's name", async () => {
  const files = {
    "a.obj": OBJ,
    "object-5-mine.obj": `o crate\n${OBJ}o stool\n${OBJ}`,
    "object-6/mesh.obj": OBJ,
    "room.obj": `o CRATE\n${OBJ}o object-7\n${OBJ}o object-7.001\n${OBJ}o rug\n${OBJ}`,
    "stool.obj": OBJ,
    "._a.obj": "",
  };
  const { assets, notes } = await open(files, { a: [3, 4] });
  expect(assets.map(({ name, ids, mesh }) => [name, ids, mesh.indices.length / 3])).toEqual([
    ["a.obj", [3, 4], 1],
    ["object-5-mine.obj", [5], 2],
    ["object-6/mesh.obj", [6], 1],
    ["room.obj#CRATE", [1], 1],
    ["room.obj#object-7", [7], 2],
    ["stool.obj", [], 1],
  ]);
  expect(notes).toEqual([expect.stringMatching(/room\.obj.*"rug"/)]);
});

test.each([
  [{ "stool.obj": OBJ }, /stool\.obj may be meant for 3 \(stool\), 4 \(Stool\)/],
  [{ "mine.obj": `o crate\n${OBJ}o lid\n${OBJ}` }, /mine\.obj may be meant for 1 \(crate\)/],
  [{ "sofa.obj": OBJ }, /sofa\.obj is named for no instance.*1 \(crate\)/],
  [{ "crate.obj": OBJ, "object-1.obj": OBJ }, /both for instance 1/],
  [{ "object-70000.obj": OBJ }, /outside 1 to 65535/],
  [{ "object-3.obj": OBJ }, /none of the instances 3\. They show: 1, 2/],
  [{ "object-1.obj": "" }, /object-1\.obj cannot be used \(it holds no triangles\)/],
  [{ "crate.fbx": "" }, /holds no GLB/],
])("assets %# are refused with the cause", async (files, message) => {
  await expect(async () => align({ ...(await options()), assets: await open(files) })).rejects.toThrow(
    message,
  );
});

test("an exported view's mask, points and camera give the object back in the capture's frame", async () => {
  const { files, objects } = await exportViews(await options());
  expect(files.size).toBe(5 * objects.reduce((sum, { helpers }) => sum + 1 + helpers.length, 0));
  expect(files.has("object-2-Writing-desk-x/helper-1/cut-out.png")).toBe(true);
  const file = (name) => files.get(`object-1-crate/anchor/${name}`);
  const { captureFromCamera, width, height } = JSON.parse(new TextDecoder().decode(file("camera.json")));
  const { shape, data } = parse(file("points.npy").buffer);
  expect(shape).toEqual([height, width, 3]);
  const mask = decode(file("mask.png")).data;
  const points = data.filter((z, i) => mask[Math.floor(i / 3)] && !Number.isNaN(z));
  expectBox(transformPoints(points, fromRows(captureFromCamera)), crate, 0.03);
});
