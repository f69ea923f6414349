import type { Mesh } from "../geometry/mesh.ts";
import { vertexNormals } from "../geometry/vertex-normals.ts";
import { decimal, encoded, rowsOf, type StreamedFile, textFile } from "./chunks.ts";
import { flippedUvs, textureToPng } from "./texture-png.ts";

export interface NamedMesh {
  /** Safe as a file's name and as an identifier. */
  key: string;
  /** Any text. */
  label: string;
  mesh: Mesh;
}

/** `<stem>.obj` with an `o` for each mesh, `<stem>.mtl`, and `<key>.png` for each texture. */
export function* objFiles(stem: string, meshes: readonly NamedMesh[]): Generator<StreamedFile> {
  const base = stem.slice(stem.lastIndexOf("/") + 1);
  yield { path: `${stem}.obj`, chunks: encoded(objLines(base, meshes)) };
  yield textFile(`${stem}.mtl`, meshes.map(materialOf).join("\n"));
  for (const { key, mesh } of meshes) {
    if (mesh.texture)
      yield { path: `${stem.slice(0, -base.length)}${key}.png`, chunks: [textureToPng(mesh.texture)] };
  }
}

/** An OBJ of a shape alone. */
export function bareObj(points: readonly number[][], faces: readonly number[][]): string {
  const lines = [
    ...points.map((point) => `v ${point.map(decimal).join(" ")}`),
    ...faces.map((face) => `f ${face.map((corner) => corner + 1).join(" ")}`),
  ];
  return `${lines.join("\n")}\n`;
}

function* objLines(base: string, meshes: readonly NamedMesh[]): Generator<string> {
  yield `# Roomwright, in metres\nmtllib ${base}.mtl\n`;
  // Some readers want every vertex to have the same columns.
  const withColors = meshes.some(({ mesh }) => !mesh.texture);
  let [vertices, uvs] = [1, 1];
  for (const { key, label, mesh } of meshes) {
    const { positions, colors, indices, texture } = mesh;
    // OBJ has no escapes: a line break would begin a statement, and a last backslash would swallow the next.
    yield `o ${label.replace(/[\p{Cc}\p{Zl}\p{Zp}]|\\(?=\s*$)/gu, "\uFFFD")}\nusemtl ${key}\n`;
    const paint = rowsOf(
      Float32Array.from(colors, (byte) => (texture ? 1 : byte / 255)),
      3,
      " ",
    );
    for (const row of rowsOf(positions, 3, " "))
      yield `v ${row}${withColors ? ` ${paint.next().value}` : ""}\n`;
    for (const row of rowsOf(flippedUvs(texture?.uvs ?? []), 2, " ")) yield `vt ${row}\n`;
    for (const row of rowsOf(vertexNormals(mesh), 3, " ")) yield `vn ${row}\n`;
    const corner = (i: number): string =>
      `${vertices + indices[i]}/${texture ? uvs + indices[i] : ""}/${vertices + indices[i]}`;
    for (let i = 0; i < indices.length; i += 3) yield `f ${corner(i)} ${corner(i + 1)} ${corner(i + 2)}\n`;
    vertices += positions.length / 3;
    uvs += (texture?.uvs.length ?? 0) / 2;
  }
}

/** Readers that ignore vertex colours show their mean. */
function materialOf({ key, mesh }: NamedMesh): string {
  const paint = mesh.texture ? `1 1 1\nmap_Kd ${key}.png` : meanColor(mesh).map(decimal).join(" ");
  return `newmtl ${key}\nillum 1\nKs 0 0 0\nKd ${paint}\n`;
}

/** Of the vertices: sRGB from 0 to 1. */
export function meanColor({ colors }: Mesh): number[] {
  const sums = [0, 0, 0];
  for (let i = 0; i < colors.length; i++) sums[i % 3] += colors[i];
  return sums.map((sum) => sum / 255 / (colors.length / 3));
}
