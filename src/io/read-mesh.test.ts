import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeWithSharp } from "../cli/decode-with-sharp.ts";
import { texelAt } from "../geometry/mesh.ts";
import { surfaceArea } from "../geometry/sample-surface.ts";
import { areaNormals } from "../geometry/vertex-normals.ts";
import { RED_OVER_BLUE, readerOf, textPly } from "../testing/model-files.ts";
import { joinChunks } from "./chunks.ts";
import { plyChunks, readPly } from "./ply.ts";
import { gltfIo } from "./read-gltf.ts";
import { readMeshFile, readModel } from "./read-mesh.ts";

const read = (files) => readMeshFile(Object.keys(files)[0], readerOf(files), decodeWithSharp);
const XYZ = ["element vertex 3", "property float x", "property float y", "property float z"];
const FACE = ["element face 1", "property list uchar int vertex_indices"];
const RGB = ["red", "green", "blue"].map((name) => `property uchar ${name}`);
const CORNERS = ["0 0 0", "1 0 0", "0 1 0"];
const OBJ = {
  "a b.obj":
    "\uFEFFmtllib a b.mtl\r\nv 0 0 0\r\nv 1 0 0 # right\r\nv 0 1 0\r\nvt 0.5 0.25\r\nl 1 2\r\nusemtl plain\r\nf 1 2 3\r\nusemtl printed\r\nf -3/1 -2/1 \\\r\n-1/1\r\n",
  "a b.mtl":
    "newmtl plain\n\tKd 0.502 0 1\nnewmtl printed\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on maps\\my map.png\n",
  "maps/my map.png": RED_OVER_BLUE,
};

test("an OBJ comes with its colours and textures, and is the same as a GLB or a glTF", async () => {
  const meshes = await read(OBJ);
  const [plain, printed] = meshes;
  expect([...plain.colors.subarray(0, 3)]).toEqual([128, 0, 255]);
  expect(printed.positions).toEqual(plain.positions);
  expect([...texelAt(printed.texture, printed.texture.uvs)]).toEqual([0, 0, 255]);
  const { gltf } = await readModel("a b.obj", readerOf(OBJ));
  expect(await read({ "a.GLB": await gltfIo.writeBinary(gltf) })).toEqual(meshes);
  const { json, resources } = await gltfIo.writeJSON(gltf);
  expect(await read({ "a.gltf": JSON.stringify(json), ...resources })).toEqual(meshes);
});

test("a missing texture and an unread map are named, and the mesh is still read", async () => {
  const files = { ...OBJ, "a b.mtl": `${OBJ["a b.mtl"]}map_Bump b.png`, "maps/my map.png": undefined };
  expect((await readModel("a b.obj", readerOf(files))).notes).toEqual([
    expect.stringMatching(/map_bump of its material printed/),
    "its texture maps/my map.png is missing",
  ]);
  expect(await read(files)).toHaveLength(2);
});

test.each(["1 2 3 4 5 6", "6 5 4 3 2 1"])("the concave face %s keeps its area and its side", async (face) => {
  const outline = ["2 1", "1 1", "1 2", "0 2", "0 0", "2 0"].map((xy) => `v ${xy} 0\n`).join("");
  const [mesh] = await read({ "l.obj": `${outline}f ${face}` });
  expect(surfaceArea(mesh)).toBeCloseTo(3);
  expect(areaNormals(mesh)[2]).toBe(face[0] === "1" ? 1 : -1);
});

test("a PLY keeps the bytes of its colours, by vertex or by face, and finds its texture", async () => {
  const byVertex = textPly(
    [...XYZ, ...RGB, ...FACE],
    [...CORNERS.map((xyz) => `${xyz} 128 1 254`), "3 0 1 2"],
  );
  const byFace = textPly([...XYZ, ...FACE, ...RGB], [...CORNERS, "3 0 1 2 128 1 254"]);
  const [mesh] = await read({ "a.ply": byVertex });
  expect([...mesh.colors.subarray(6)]).toEqual([128, 1, 254]);
  expect(await read({ "a.ply": byFace })).toEqual([mesh]);
  const header = ["comment TextureFile t.png", ...XYZ, ...FACE, "property list uchar float texcoord"];
  const [{ texture }] = await read({
    "a.ply": textPly(header, [...CORNERS, "3 0 1 2 6 0 0.9 0 0 0 0"]),
    "t.png": RED_OVER_BLUE,
  });
  expect([...texelAt(texture, texture.uvs)]).toEqual([255, 0, 0]);
});

test("any floats survive a binary PLY", () => {
  fc.assert(
    fc.property(fc.float32Array({ noNaN: true }), (x) => {
      const columns = new Map(Object.entries({ x, back: x.toReversed() }));
      expect(readPly(joinChunks(plyChunks([columns]))).elements.get("vertex").scalars).toEqual(columns);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  ["a.ply", textPly(XYZ, CORNERS), /points alone/],
  ["a.ply", textPly([...XYZ, ...FACE], [...CORNERS, "3 0 1"]), /cut short/],
  ["a.ply", textPly([...XYZ, ...FACE], [...CORNERS, "3 0 1 7"]), /vertex that is not there/],
  ["a.ply", textPly([...XYZ, ...FACE], ["nan 0 0", ...CORNERS.slice(1), "3 0 1 2"]), /not a number/],
  ["a.ply", "", /no PLY header/],
  ["a.obj", "v 0 0 0\nf 1 2 3", /vertex that is not there/],
  ["a.glb", "version https://git-lfs", /does not begin as a GLB/],
  ["a.fbx", "", /not a GLB, glTF, OBJ or PLY/],
])("bad file %#, %s, is refused with the cause", async (name, content, message) => {
  await expect(read({ [name]: content })).rejects.toThrow(message);
});
