import { WebIO } from "@gltf-transform/core";
import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { decode } from "fast-png";
import { validateBytes } from "gltf-validator";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { USDLoader } from "three/addons/loaders/USDLoader.js";
import { expect, test } from "vitest";
import { transformMesh } from "../geometry/mesh.ts";
import { similarityMatrix } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { exported, sceneOf } from "../testing/exported.ts";
import { MujocoWorld } from "../testing/mujoco.ts";
import { tinyScene } from "../testing/tiny-scene.ts";
import { EXPORT_FORMATS, exportNames } from "./formats.ts";

const text = (bytes) => new TextDecoder().decode(bytes);
const GREY = [128, 128, 128];
/** A box of 1 x 2 x 3 m, turned, scaled and far from the origin. */
const POSED = {
  mesh: box([0.5, 1, 1.5], [0, 0, 0], GREY),
  sceneFromObject: { rotation: [0.1, 0.5, 0, Math.sqrt(0.74)], scale: 2, translation: [10, 1, -2] },
};

function verticesOf(root) {
  const vertices = [];
  root.updateMatrixWorld(true);
  root.traverse(({ geometry, matrixWorld }) => {
    const positions = geometry?.attributes.position;
    for (let i = 0; i < (positions?.count ?? 0); i++)
      vertices.push(new Vector3().fromBufferAttribute(positions, i).applyMatrix4(matrixWorld));
  });
  return vertices;
}

const yUp = ([x, y, z]) => new Vector3(x, z, -y);
const inMujoco = (main) => (files) => {
  using world = new MujocoWorld(files, main);
  return world.vertices("object-1").map(yUp);
};
const READERS = {
  glb: async (files) => verticesOf((await new GLTFLoader().parseAsync(files["scene.glb"].buffer, "")).scene),
  obj: (files) => verticesOf(new OBJLoader().parse(text(files["scene-obj/scene.obj"]))),
  usdz: (files) => verticesOf(new USDLoader().parse(files["scene.usdz"].buffer)),
  mjcf: inMujoco("scene-mjcf/scene.xml"),
  urdf: inMujoco("scene-urdf/scene.urdf"),
};

test.each(Object.keys(READERS))("another reader finds a %s where the scene has it", async (format) => {
  const read = await READERS[format](await exported(sceneOf([POSED]), { formats: [format] }));
  const { positions } = transformMesh(POSED.mesh, similarityMatrix(POSED.sceneFromObject));
  const placed = Array.from({ length: positions.length / 3 }, (_, i) =>
    new Vector3().fromArray(positions, i * 3),
  );
  const gap = (from, to) => Math.max(...from.map((a) => Math.min(...to.map((b) => a.distanceTo(b)))));
  expect(Math.max(gap(read, placed), gap(placed, read))).toBeLessThan(1e-4);
});

test("vertex colours are linear in GLB and USDZ, and sRGB in OBJ", async () => {
  const files = await exported(sceneOf([POSED]), { formats: ["glb", "obj", "usdz"] });
  const [mesh] = (await new WebIO().readBinary(files["scene.glb"])).getRoot().listMeshes();
  expect(mesh.listPrimitives()[0].getAttribute("COLOR_0").getArray()[0]).toBeCloseTo(0.216, 3);
  expect(text(files["scene.usdz"])).toContain("displayColor = [(0.215861, ");
  expect(text(files["scene-obj/scene.obj"])).toMatch(/^v \S+ \S+ \S+ 0.501961 /m);
});

test("a texture's top stays its top, and an OBJ's meshes each find their own coordinates", async () => {
  const scene = tinyScene();
  scene.shell.texture.uvs = Float32Array.of(0.25, 0, 0.25, 0, 0.25, 0, 0.25, 0);
  const files = await exported(scene, { formats: ["obj", "usdz"] });
  const { children } = new OBJLoader().parse(text(files["scene-obj/scene.obj"]));
  expect(children.map(({ name }) => name)).toEqual(["object-3-stool", "object-300", "room"]);
  expect([...children[2].geometry.attributes.uv.array.subarray(0, 2)]).toEqual([0.25, 1]);
  expect(text(files["scene-obj/scene.mtl"])).toContain("map_Kd room.png");
  expect([...decode(files["scene-obj/room.png"]).data]).toEqual([200, 10, 20, 30, 40, 250]);
  expect(text(files["scene.usdz"])).toContain("primvars:st = [(0.25, 1), ");
});

test("a USDZ begins with its root layer, and stores each file whole at a multiple of 64 bytes", async () => {
  const { "scene.usdz": usdz } = await exported(tinyScene(), { formats: ["usdz"] });
  const entries = await new ZipReader(new Uint8ArrayReader(usdz)).getEntries();
  const view = new DataView(usdz.buffer);
  expect(entries[0].filename).toBe("scene.usda");
  for (const { offset, uncompressedSize } of entries) {
    expect((offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true)) % 64).toBe(
      0,
    );
    expect(view.getUint32(offset + 18, true)).toBe(uncompressedSize);
  }
});

test.each([
  ['<a & "b">/../=1+1', {}],
  ["椅子 🪑 &amp; --> ]]>", {}],
  [
    "a\nv 9 9 9\t\u0007\\",
    {
      xml: "a\nv 9 9 9\t\uFFFD\\",
      obj: "a\uFFFDv 9 9 9\uFFFD\uFFFD\uFFFD",
      usd: "a\\012v 9 9 9\\011\\007\\\\",
    },
  ],
])("the name %j stays text, and is in no path", async (name, { xml = name, obj = name, usd }) => {
  const scene = sceneOf([{ name, mesh: box([0.2, 0.2, 0.2], [0, 0, 0], GREY) }]);
  scene.survey.name = name;
  const request = { formats: ["glb", "obj", "usdz", "mjcf", "urdf"] };
  const files = await exported(scene, request);
  for (const path of Object.keys(files)) expect(path).toMatch(/^(\w[\w-]*\/)*\w[\w-]*\.\w+$/);
  expect([...new Set(Object.keys(files).map((path) => path.split("/")[0]))]).toEqual(exportNames(request));

  expect((await validateBytes(files["scene.glb"])).issues.numErrors).toBe(0);
  const [node] = (await new WebIO().readBinary(files["scene.glb"])).getRoot().listNodes();
  expect(node.getName()).toBe(`object-1-${name}`);
  expect(new OBJLoader().parse(text(files["scene-obj/scene.obj"])).children[0].name).toBe(`object-1-${obj}`);
  expect(text(files["scene.usdz"])).toContain(
    `displayName = "object-1-${usd ?? name.replaceAll('"', '\\"')}"`,
  );
  expect(JSON.parse(text(files["scene-urdf/bodies.json"]))[0].name).toBe(name);
  for (const main of ["scene-mjcf/scene.xml", "scene-urdf/scene.urdf", "scene-urdf/object-1.urdf"]) {
    using world = new MujocoWorld(files, main);
    expect(world.body(`object-1-${xml}`)).toBeGreaterThan(0);
  }
});

test("a hidden object is left out, with a note, unless it is asked for", async () => {
  const scene = tinyScene();
  scene.objects[0].hidden = true;
  const notes = [];
  const namesIn = async (options) => {
    const [glb] = Object.values(
      await exported(scene, { formats: ["glb"], onNote: (note) => notes.push(note), ...options }),
    );
    return (await new WebIO().readBinary(glb))
      .getRoot()
      .listNodes()
      .map((node) => node.getName());
  };
  expect(await namesIn({ objects: [3] })).toEqual(["object-3-stool"]);
  expect(await namesIn({})).toEqual(["object-300", "room"]);
  expect(notes).toEqual(["Hidden, so left out: object 3."]);
  expect(await namesIn({ room: false })).toEqual(["object-300"]);
  await expect(namesIn({ objects: [4] })).rejects.toThrow("The scene has no object 4. It has 3, 300.");
});

test("a scene with nothing in it has every file but splats, and an export can be cancelled", async () => {
  const formats = EXPORT_FORMATS.filter((format) => format !== "ply" && format !== "spz");
  using world = new MujocoWorld(await exported(sceneOf([]), { formats }), "scene-mjcf/scene.xml");
  expect(world.model.ngeom).toBe(1);
  await expect(exported(sceneOf([]), { formats: ["ply"] })).rejects.toThrow("nothing to make splats of");
  await expect(
    exported(tinyScene(), { formats, signal: AbortSignal.abort(new Error("No")) }),
  ).rejects.toThrow("No");
});
