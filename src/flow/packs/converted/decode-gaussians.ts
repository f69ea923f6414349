import { decodeTrunk } from "./decode-trunk.ts";
import type { Networks } from "./networks.ts";
import type { Voxels } from "./voxels.ts";

/** Each voxel's Gaussians in the cube, laid out as `packGaussians` does. */
export async function decodeGaussians(
  networks: Networks,
  voxels: Voxels,
  latent: Float32Array,
  output = "gaussians",
): Promise<Float32Array> {
  if (voxels.count === 0) return new Float32Array(0);
  const { values, width } = await decodeTrunk(networks, "gaussian-decoder", voxels, latent);
  const centres = Float32Array.from(voxels.coords, (at) => at + 0.5);
  const inputs = { rows: networks.tensor(values, voxels.count, width), centres: networks.tensor(centres) };
  return networks.read("gaussian-decoder", inputs, output);
}
