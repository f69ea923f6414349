import { Document, type Material } from "@gltf-transform/core";
import { dirname, join } from "pathe";
import { addMaterial, addPolygons, linearColor, type Model, type Polygons, type ReadFile } from "./model.ts";

type Statement = [keyword: string, rest: string];
/** Rows of numbers, by keyword. */
type Tables = Record<"v" | "vt" | "vn", number[][]>;
/** The rows that a face's corner names, in the order of `Tables`; NaN for none. */
type Corner = number[];

/** An option before a texture's name, such as `-s 1 1 1` or `-clamp on`. */
const MAP_OPTIONS = /^(?:-(?:imfchan|type)\s+\S+\s+|-\w+\s+(?:(?:-?[\d.]+|on|off)\s+)+)+/;

/** Reads an OBJ with its materials and their colour textures: a node for each `o` or `g`. */
export async function readObj(name: string, read: ReadFile): Promise<Model> {
  const model: Model = { gltf: new Document(), notes: [] };
  const tables: Tables = { v: [], vt: [], vn: [] };
  const materials = new Map<string, Material>();
  const objects = new Map<string, Map<string, Corner[][]>>();
  const statements = statementsOf(await read(name));
  const opensObject = statements.some(([keyword]) => keyword === "o") ? "o" : "g";
  let [object, material] = ["", ""];
  for (const [keyword, rest] of statements) {
    if (keyword === "v" || keyword === "vt" || keyword === "vn") tables[keyword].push(numbersOf(rest));
    else if (keyword === opensObject) object = rest;
    else if (keyword === "usemtl") material = rest;
    else if (keyword === "mtllib") await readMaterials(model, rest, read, materials);
    else if (keyword === "f") {
      const parts = objects.get(object) ?? new Map<string, Corner[][]>();
      const faces = parts.get(material) ?? [];
      faces.push(wordsOf(rest).map((corner) => cornerOf(corner, tables)));
      objects.set(object, parts.set(material, faces));
    }
  }
  const { gltf } = model;
  const scene = gltf.createScene();
  for (const [label, parts] of objects) {
    const mesh = gltf.createMesh(label);
    for (const [materialName, faces] of parts) {
      const polygons = polygonsOf(faces, tables);
      const paint = materials.get(materialName) ?? null;
      // glTF allows no texture without coordinates.
      const usable =
        paint?.getBaseColorTexture() && !polygons.uvs ? paint.clone().setBaseColorTexture(null) : paint;
      mesh.addPrimitive(addPolygons(gltf, polygons).setMaterial(usable));
    }
    scene.addChild(gltf.createNode(label).setMesh(mesh));
  }
  return model;
}

function statementsOf(bytes: Uint8Array): Statement[] {
  const text = new TextDecoder().decode(bytes).replace(/\\\r?\n/g, " ");
  return Array.from(text.matchAll(/^[ \t]*(\w+)[ \t]+(.*)/gm), ([, keyword, rest]) => [keyword, rest.trim()]);
}

function wordsOf(text: string): string[] {
  return text.replace(/\s*#.*/, "").split(/\s+/);
}

function numbersOf(text: string): number[] {
  return wordsOf(text).map(Number);
}

/** Rows count from 1, or back from the latest if negative. */
function cornerOf(text: string, { v, vt, vn }: Tables): Corner {
  const rows = text.split("/").map((part) => Number.parseInt(part, 10));
  return [v, vt, vn].map((table, k) => (rows[k] < 0 ? table.length + rows[k] : rows[k] - 1));
}

function polygonsOf(faces: Corner[][], { v, vt, vn }: Tables): Polygons {
  const corners: Corner[] = [];
  const numbered = new Map<string, number>();
  const numberOf = (corner: Corner): number => {
    if (!v[corner[0]]) throw new Error("a face names a vertex that is not there");
    const key = corner.join();
    if (!numbered.has(key)) numbered.set(key, corners.push(corner) - 1);
    return numbered.get(key) as number;
  };
  const indexed = faces.map((face) => face.map(numberOf));
  const colors = corners.every(([row]) => v[row].length >= 6)
    ? corners.flatMap(([row]) => v[row].slice(3, 6))
    : undefined;
  return {
    faces: indexed,
    positions: corners.flatMap(([row]) => [v[row][0], v[row][1], v[row][2]]),
    colors: colors?.some((value) => value > 1.5) ? colors.map((value) => value / 255) : colors,
    uvs: corners.some(([, row]) => vt[row])
      ? corners.flatMap(([, row]) => [vt[row]?.[0] ?? 0, vt[row]?.[1] ?? 0])
      : undefined,
    normals: corners.every(([, , row]) => vn[row])
      ? corners.flatMap(([, , row]) => vn[row].slice(0, 3))
      : undefined,
  };
}

async function readMaterials(
  model: Model,
  path: string,
  read: ReadFile,
  into: Map<string, Material>,
): Promise<void> {
  const bytes = await read(path).catch(() => undefined);
  if (!bytes) model.notes.push(`its material file ${path} is missing`);
  const blocks = new Map<string, Map<string, string>>();
  let block = new Map<string, string>();
  for (const [keyword, rest] of bytes ? statementsOf(bytes) : []) {
    if (keyword === "newmtl") {
      block = new Map();
      blocks.set(rest, block);
    } else block.set(keyword.toLowerCase(), rest);
  }
  for (const [name, values] of blocks) {
    const others = [...values.keys()].filter((keyword) => /^(map_(?!k[ad]$)|bump|norm|disp)/.test(keyword));
    if (others.length > 0)
      model.notes.push(`${others.join(", ")} of its material ${name} is not kept, as it would be in a GLB`);
    const image = values.get("map_kd")?.replace(MAP_OPTIONS, "");
    const material = await addMaterial(model, name, read, image && join(dirname(path), image));
    // Beside a texture, exporters write any Kd at all, black included.
    const diffuse = numbersOf((!material.getBaseColorTexture() && values.get("kd")) || "1");
    const [red, green, blue] = linearColor([0, 1, 2].map((k) => Math.min(diffuse[k] ?? diffuse[0], 1) || 0));
    const alpha = Number(values.get("d") ?? 1);
    const isClear = alpha > 0 && alpha < 1;
    into.set(
      name,
      material
        .setBaseColorFactor([red, green, blue, isClear ? alpha : 1])
        .setAlphaMode(isClear ? "BLEND" : "OPAQUE"),
    );
  }
}
