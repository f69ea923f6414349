import {
  type Accessor,
  Document,
  type Material,
  type Mesh,
  type vec3,
  type vec4,
  WebIO,
} from "@gltf-transform/core";
import { linearColors } from "../geometry/linear-colors.ts";
import { quat } from "../geometry/transform.ts";
import { vertexNormals } from "../geometry/vertex-normals.ts";
import type { ObjectMesh, Scene } from "../pipeline/scene.ts";

/** The objects as a binary glTF: +Y up, in metres, a node `object-<id>[-<name>]` each. */
export async function sceneToGlb({ survey, objects }: Scene): Promise<Uint8Array> {
  const gltf = new Document();
  gltf.getRoot().getAsset().generator = "Roomwright";
  // glTF allows neither an empty list of nodes nor an empty accessor.
  if (objects.length > 0) gltf.getRoot().setDefaultScene(gltf.createScene(survey.name));
  let material: Material | undefined;
  for (const { id, name, mesh, sceneFromObject } of objects) {
    const node = gltf
      .createNode(name ? `object-${id}-${name}` : `object-${id}`)
      .setTranslation(sceneFromObject.translation as vec3)
      .setRotation(quat.normalize(sceneFromObject.rotation) as vec4)
      .setScale([sceneFromObject.scale, sceneFromObject.scale, sceneFromObject.scale]);
    gltf.getRoot().getDefaultScene()?.addChild(node);
    if (mesh.indices.length === 0) continue;
    material ??= gltf.createMaterial("surface").setMetallicFactor(0).setRoughnessFactor(0.9);
    node.setMesh(addMesh(gltf, mesh, material).setName(node.getName()));
  }
  return new WebIO().writeBinary(gltf);
}

function addMesh(gltf: Document, mesh: ObjectMesh, material: Material): Mesh {
  const buffer = gltf.getRoot().listBuffers()[0] ?? gltf.createBuffer();
  const accessor = (type: "SCALAR" | "VEC3", array: Float32Array | Uint32Array): Accessor =>
    gltf
      .createAccessor()
      .setBuffer(buffer)
      .setType(type)
      .setArray(array as Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>);
  return gltf.createMesh().addPrimitive(
    gltf
      .createPrimitive()
      .setMaterial(material)
      .setIndices(accessor("SCALAR", mesh.indices))
      .setAttribute("POSITION", accessor("VEC3", mesh.positions))
      .setAttribute("NORMAL", accessor("VEC3", vertexNormals(mesh)))
      .setAttribute("COLOR_0", accessor("VEC3", linearColors(mesh.colors)))
      .setAttribute("_MEASURED", accessor("SCALAR", Float32Array.from(mesh.measured))),
  );
}
