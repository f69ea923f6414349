import { attribute, color, mix, texture, vertexColor } from "three/tsl";
import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  FrontSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshLambertNodeMaterial,
  type MeshLambertNodeMaterialParameters,
  SRGBColorSpace,
} from "three/webgpu";
import { linearColors } from "../../geometry/linear-colors.ts";
import type { Texture } from "../../geometry/mesh.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { PALETTE } from "../palette.ts";
import { useStudio } from "../state/store.ts";
import { normalsOf } from "./prepare/prepared.ts";

import { useDisposable } from "./use-disposable.ts";

/** A mesh as three.js draws it, under each colouring. */
export interface Surface {
  geometry: BufferGeometry;
  materials: Record<"colour" | "origin", MeshLambertNodeMaterial>;
  dispose(): void;
}

export interface SurfaceStyle
  extends Pick<MeshLambertNodeMaterialParameters, "maskNode" | "aoNode" | "side"> {
  /** Scales the colours for measured and generated. */
  originBrightness?: number;
}

export function useSurface(mesh: ObjectMesh, style?: SurfaceStyle): Surface {
  // A software adapter pays for every extra sample.
  const anisotropy = useStudio(({ adapter }) => (adapter?.software ? 1 : 8));
  return useDisposable(() => surfaceOf(mesh, anisotropy, style), [mesh, anisotropy, style]);
}

function surfaceOf(
  mesh: ObjectMesh,
  anisotropy: number,
  { maskNode = null, aoNode = null, side = FrontSide, originBrightness = 1 }: SurfaceStyle = {},
): Surface {
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(mesh.indices, 1))
    .setAttribute("position", new BufferAttribute(mesh.positions, 3))
    .setAttribute("normal", new BufferAttribute(normalsOf(mesh), 3))
    .setAttribute("measured", new BufferAttribute(new Float32Array(mesh.measured), 1));
  if (mesh.texture) geometry.setAttribute("uv", new BufferAttribute(mesh.texture.uvs, 2));
  else geometry.setAttribute("color", new BufferAttribute(linearColors(mesh.colors), 3));

  const atlas = mesh.texture && atlasOf(mesh.texture, anisotropy);
  const origin = mix(color(PALETTE.generated), color(PALETTE.measured), attribute("measured", "float"));
  const materials = {
    colour: new MeshLambertNodeMaterial({
      maskNode,
      aoNode,
      side,
      colorNode: atlas ? texture(atlas).rgb : vertexColor(),
    }),
    origin: new MeshLambertNodeMaterial({ maskNode, aoNode, side, colorNode: origin.mul(originBrightness) }),
  };
  const dispose = (): void => {
    for (const resource of [geometry, atlas, ...Object.values(materials)]) resource?.dispose();
  };
  return { geometry, materials, dispose };
}

/** A data texture is not flipped, so v = 0 is its first row, as in the mesh. */
function atlasOf({ texels, width, height }: Texture, anisotropy: number): DataTexture {
  return Object.assign(new DataTexture(texels, width, height), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    anisotropy,
    needsUpdate: true,
  });
}

/** The `userData` of what a ruler can end on. */
export const SURFACE = { isSurface: true };
