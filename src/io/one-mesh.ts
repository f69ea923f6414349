import potpack from "potpack";
import { type Mesh, mergeMeshes, texelAt } from "../geometry/mesh.ts";

const MAX_ATLAS_TEXELS = 2048 ** 2;
const MIN_TILE_SIDE = 4;

/** One mesh that looks like the parts. Their textures, repeats and all, are copied into one atlas. */
export function oneMesh(parts: readonly Mesh[]): Mesh {
  const isPlain = ({ texture }: Mesh): boolean => !texture || texture.uvs.every((uv) => uv >= 0 && uv <= 1);
  if (parts.length === 1 && isPlain(parts[0])) return parts[0];
  const merged = mergeMeshes(parts);
  if (!parts.some(({ texture }) => texture)) return merged;

  const spans = parts.map(({ texture }) => [0, 1].map((axis) => spanOf(axis, texture?.uvs)));
  const wanted = parts.map(({ texture }, i) => [
    (texture?.width ?? 0) * spans[i][0].length,
    (texture?.height ?? 0) * spans[i][1].length,
  ]);
  const shrink = Math.min(1, Math.sqrt(MAX_ATLAS_TEXELS / wanted.reduce((sum, [w, h]) => sum + w * h, 0)));
  const tiles = wanted.map((size) => {
    const [w, h] = size.map((side) =>
      Math.min(Math.ceil(side * shrink) + MIN_TILE_SIDE, Math.sqrt(MAX_ATLAS_TEXELS)),
    );
    return { x: 0, y: 0, w, h };
  });
  const { w: width, h: height } = potpack([...tiles]);
  const texels = new Uint8Array(width * height * 4).fill(255);
  const uvs = parts.flatMap(({ texture, colors, positions }, i) => {
    const [{ x, y, w, h }, [across, down]] = [tiles[i], spans[i]];
    // A texel's margin all round keeps a neighbouring tile from bleeding in.
    for (let k = 0; k < w * h; k++) {
      const [column, row] = [k % w, Math.floor(k / w)];
      const uv = [
        across.start + (across.length * Math.min(Math.max(column - 0.5, 0.5), w - 2.5)) / (w - 2),
        down.start + (down.length * Math.min(Math.max(row - 0.5, 0.5), h - 2.5)) / (h - 2),
      ];
      texels.set(
        texture ? texelAt(texture, uv) : colors.subarray(0, 3),
        ((y + row) * width + x + column) * 4,
      );
    }
    return Array.from({ length: (positions.length / 3) * 2 }, (_, k) => {
      const { start, length } = spans[i][k % 2];
      const share = texture && length > 0 ? (texture.uvs[k] - start) / length : 0.5;
      return k % 2 ? (y + 1 + share * (h - 2)) / height : (x + 1 + share * (w - 2)) / width;
    });
  });
  return { ...merged, texture: { uvs: Float32Array.from(uvs), width, height, texels } };
}

function spanOf(axis: number, uvs: Float32Array = Float32Array.of(0, 0)): { start: number; length: number } {
  const values = uvs.filter((_, i) => i % 2 === axis);
  const start = values.reduce((a, b) => Math.min(a, b));
  return { start, length: values.reduce((a, b) => Math.max(a, b)) - start };
}
