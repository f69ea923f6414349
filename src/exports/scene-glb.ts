import {
  type Accessor,
  Document,
  type Material,
  type Mesh,
  TextureInfo,
  type vec3,
  type vec4,
  WebIO,
} from "@gltf-transform/core";
import { linearColors } from "../geometry/linear-colors.ts";
import type { Texture } from "../geometry/mesh.ts";
import { quat, toRows } from "../geometry/transform.ts";
import { vertexNormals } from "../geometry/vertex-normals.ts";
import { textureToPng } from "../io/texture-png.ts";
import type { ObjectMesh, Scene } from "../pipeline/scene.ts";
import { labelOf } from "./formats.ts";

/** The scene as a binary glTF: +Y up, in metres, a node `object-<id>[-<name>]` an object, and `room` for the shell. */
export async function sceneToGlb({ survey, objects, shell }: Scene): Promise<Uint8Array> {
  const gltf = new Document();
  gltf.getRoot().getAsset().generator = "Roomwright";
  const nodes = objects.map(({ id, name, mesh, sceneFromObject: { translation, rotation, scale } }) => {
    const node = gltf
      .createNode(labelOf({ id, name }))
      .setTranslation(translation as vec3)
      .setRotation(quat.normalize(rotation) as vec4)
      .setScale([scale, scale, scale]);
    // glTF allows no empty accessor.
    return mesh.indices.length > 0 ? node.setMesh(addMesh(gltf, mesh, node.getName())) : node;
  });
  if (shell) nodes.push(gltf.createNode("room").setMesh(addMesh(gltf, shell, "room")));
  // Nor does it allow an empty list of nodes.
  if (nodes.length > 0) {
    const scene = gltf
      .createScene(survey.name)
      .setExtras({ sceneFromCapture: toRows(survey.sceneFromCapture) });
    for (const node of nodes) scene.addChild(node);
    gltf.getRoot().setDefaultScene(scene);
  }
  return new WebIO().writeBinary(gltf);
}

function addMesh(gltf: Document, mesh: ObjectMesh, name: string): Mesh {
  const buffer = gltf.getRoot().listBuffers()[0] ?? gltf.createBuffer();
  const accessor = (type: "SCALAR" | "VEC2" | "VEC3", array: Float32Array | Uint32Array): Accessor =>
    gltf
      .createAccessor()
      .setBuffer(buffer)
      .setType(type)
      .setArray(array as Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>);
  const primitive = gltf
    .createPrimitive()
    .setMaterial(addMaterial(gltf, name, mesh.texture))
    .setIndices(accessor("SCALAR", mesh.indices))
    .setAttribute("POSITION", accessor("VEC3", mesh.positions))
    .setAttribute("NORMAL", accessor("VEC3", vertexNormals(mesh)))
    .setAttribute("_MEASURED", accessor("SCALAR", Float32Array.from(mesh.measured)));
  // A viewer would multiply the two.
  if (mesh.texture) primitive.setAttribute("TEXCOORD_0", accessor("VEC2", mesh.texture.uvs));
  else primitive.setAttribute("COLOR_0", accessor("VEC3", linearColors(mesh.colors)));
  return gltf.createMesh(name).addPrimitive(primitive);
}

function addMaterial(gltf: Document, name: string, texture?: Texture): Material {
  const material = gltf.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.9);
  if (texture) {
    const { CLAMP_TO_EDGE } = TextureInfo.WrapMode;
    material.setBaseColorTexture(
      gltf.createTexture().setMimeType("image/png").setImage(textureToPng(texture)),
    );
    material.getBaseColorTextureInfo()?.setWrapS(CLAMP_TO_EDGE).setWrapT(CLAMP_TO_EDGE);
  }
  return material;
}
