import { Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { boundsOf } from "../geometry/box.ts";
import { linearColors } from "../geometry/linear-colors.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Mat4 } from "../geometry/transform.ts";
import { vertexNormals } from "../geometry/vertex-normals.ts";
import { rowsOf } from "./chunks.ts";
import { flippedUvs, textureToPng } from "./texture-png.ts";
import type { NamedMesh } from "./write-obj.ts";
import { ZIP_OPTIONS } from "./zip-options.ts";

type Placed = NamedMesh & { matrix: Mat4 };

/**
 * A USDZ in metres with +Y up: a prim for each mesh, whose display name is its label, from a layer of its own.
 * three.js's exporter needs a canvas for textures, and keeps only the letters and digits of a name.
 */
export async function* usdzChunks(name: string, meshes: readonly Placed[]): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  const sink = new WritableStream<Uint8Array>({ write: (chunk) => void written.push(chunk) });
  // OpenUSD takes the sizes from each entry's own header.
  const zip = new ZipWriter(sink, {
    ...ZIP_OPTIONS,
    usdz: true,
    level: 0,
    dataDescriptor: false,
    zip64: false,
  });
  const add = (path: string, bytes: Uint8Array): Promise<unknown> =>
    zip.add(path, new Uint8ArrayReader(bytes));
  await add("scene.usda", new TextEncoder().encode(rootLayer(name, meshes)));
  for (const { key, mesh } of meshes) {
    await add(`${key}.usda`, new TextEncoder().encode(meshLayer(key, mesh)));
    if (mesh.texture) await add(`${key}.png`, textureToPng(mesh.texture));
    yield* written.splice(0);
  }
  await zip.close();
  yield* written;
}

function header(defaultPrim: string): string {
  return `#usda 1.0
(
    defaultPrim = "${defaultPrim}"
    metersPerUnit = 1
    upAxis = "Y"
)
`;
}

function rootLayer(name: string, meshes: readonly Placed[]): string {
  const prims = meshes.map(
    ({ key, label, matrix }) => `
    def Xform "${key.replaceAll("-", "_")}" (
        displayName = ${quoted(label)}
        kind = "component"
        prepend references = @./${key}.usda@
    )
    {
        matrix4d xformOp:transform = (${tuples(matrix, 4)})
        uniform token[] xformOpOrder = ["xformOp:transform"]
    }
`,
  );
  return `${header("Scene")}
def Xform "Scene" (
    displayName = ${quoted(name)}
    kind = "assembly"
)
{${prims.join("")}}
`;
}

function meshLayer(key: string, mesh: Mesh): string {
  const { positions, indices, colors, texture } = mesh;
  const { min, max } = boundsOf(positions);
  const aVertex = (type: string, name: string, values: ArrayLike<number>, width: number): string =>
    `${type}[] ${name} = [${tuples(values, width)}] (interpolation = "vertex")`;
  const [primvar, readerType] = texture ? ["st", "float2"] : ["displayColor", "float3"];
  const image = `
        def Shader "Image"
        {
            uniform token info:id = "UsdUVTexture"
            asset inputs:file = @./${key}.png@
            token inputs:sourceColorSpace = "sRGB"
            float2 inputs:st.connect = </Object/Material/Reader.outputs:result>
            token inputs:wrapS = "clamp"
            token inputs:wrapT = "clamp"
            float3 outputs:rgb
        }`;
  return `${header("Object")}
def Xform "Object"
{
    def Mesh "Mesh" (
        prepend apiSchemas = ["MaterialBindingAPI"]
    )
    {
        uniform token subdivisionScheme = "none"
        rel material:binding = </Object/Material>
        float3[] extent = [${tuples([...min, ...max], 3)}]
        int[] faceVertexCounts = [${new Uint8Array(indices.length / 3).fill(3).join()}]
        int[] faceVertexIndices = [${indices.join()}]
        point3f[] points = [${tuples(positions, 3)}]
        ${aVertex("normal3f", "normals", vertexNormals(mesh), 3)}
        ${texture ? aVertex("texCoord2f", "primvars:st", flippedUvs(texture.uvs), 2) : aVertex("color3f", "primvars:displayColor", linearColors(colors), 3)}
    }

    def Material "Material"
    {
        token outputs:surface.connect = </Object/Material/Surface.outputs:surface>

        def Shader "Surface"
        {
            uniform token info:id = "UsdPreviewSurface"
            color3f inputs:diffuseColor.connect = </Object/Material/${texture ? "Image.outputs:rgb" : "Reader.outputs:result"}>
            float inputs:roughness = 0.9
            token outputs:surface
        }

        def Shader "Reader"
        {
            uniform token info:id = "UsdPrimvarReader_${readerType}"
            string inputs:varname = "${primvar}"
            ${readerType} outputs:result
        }${texture ? image : ""}
    }
}
`;
}

function tuples(values: ArrayLike<number>, width: number): string {
  return Array.from(rowsOf(values, width, ", "), (row) => `(${row})`).join(", ");
}

/** USD's strings are UTF-8 with C's escapes, and end at a null. */
function quoted(text: string): string {
  const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
  const escaped = text
    .replaceAll("\0", "\uFFFD")
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, (control) => Array.from(new TextEncoder().encode(control), octal).join(""));
  return `"${escaped}"`;
}
