import { range } from "d3-array";
import { interleave } from "./ply.ts";
import { harmonicCount, POSITION, ROTATION, type SplatColumns } from "./splat-ply.ts";

/** The last that is gzipped, which every reader opens. */
const VERSION = 3;
/** Positions have 24 bits, 12 of them after the point. */
const FARTHEST_METRES = 2047;

/** Splats with +Y up as Niantic's SPZ, by its makers' own encoder. Every list must have the same properties. */
export async function writeSpz(lists: readonly SplatColumns[]): Promise<Uint8Array> {
  const packed = (names: string[]): Float32Array => {
    const parts = lists.map((columns) => interleave(names.map((name) => columns.get(name) ?? [])));
    const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
    parts.reduce((offset, part) => {
      all.set(part, offset);
      return offset + part.length;
    }, 0);
    return all;
  };
  const numbered = (prefix: string): string[] => range(3).map((k) => `${prefix}_${k}`);
  const positions = packed(POSITION);
  if (positions.some((value) => Math.abs(value) > FARTHEST_METRES))
    throw new RangeError(
      `SPZ holds nothing farther than ${FARTHEST_METRES} m from the origin. Export a PLY.`,
    );
  const perChannel = harmonicCount(lists[0]);
  const spz = await (await import("@adobe/spz")).default();
  const cloud = {
    numPoints: positions.length / 3,
    shDegree: Math.sqrt(perChannel + 1) - 1,
    antialiased: false,
    extensions: [],
    positions,
    scales: packed(numbered("scale")),
    rotations: packed(ROTATION),
    alphas: packed(["opacity"]),
    colors: packed(numbered("f_dc")),
    sh: packed(range(perChannel * 3).map((i) => `f_rest_${(i % 3) * perChannel + Math.floor(i / 3)}`)),
  };
  return spz.saveSpzToBuffer(cloud, {
    version: VERSION,
    from: spz.CoordinateSystem.RUB,
    sh1Bits: 8,
    shRestBits: 8,
  });
}
