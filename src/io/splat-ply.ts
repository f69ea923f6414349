import { median, quantile, range, rollup } from "d3-array";
import type { Mesh } from "../geometry/mesh.ts";
import {
  type Quat,
  quat,
  type Similarity,
  similarityMatrix,
  type Vec3,
  vec3,
} from "../geometry/transform.ts";
import { harmonicsRotation, SH_DC } from "./harmonics.ts";
import type { Column, Ply } from "./ply.ts";

/** Every property of a 3D Gaussian Splatting PLY, by name, as the file has it. */
export type SplatColumns = Map<string, Column>;

export const POSITION = ["x", "y", "z"];
const NORMAL = ["nx", "ny", "nz"];
/** x, y, z, w. */
export const ROTATION = ["rot_1", "rot_2", "rot_3", "rot_0"];
const REQUIRED = [...POSITION, ...ROTATION, "scale_0", "scale_1", "opacity"];
/** Logits and logarithms may be infinite, and mean something. */
const LARGEST_LOGARITHM = 30;
const HARMONIC_COUNTS = [0, 3, 8, 15];
const MAX_STAND_INS = 60_000;
/** Of the most opaque splat's opacity. Fainter ones are haze. */
const MIN_OPACITY_SHARE = 0.25;
/** A floater's cell, of so many across the object, has under this share of the usual number of splats. */
const [CELLS_ACROSS, FLOATER_SHARE] = [20, 0.05];

/** The splats that are all numbers, and how many are not. Undefined for any other kind of PLY. */
export function splatsIn({ elements }: Ply): { columns: SplatColumns; dropped: number } | undefined {
  const vertex = elements.get("vertex");
  if (vertex?.scalars.has("packed_position"))
    throw new Error("its splats are compressed: save it as a plain PLY");
  if (!vertex?.scalars.has("scale_0")) return undefined;
  const lacking = REQUIRED.find((name) => !vertex.scalars.has(name));
  if (lacking) throw new Error(`its splats have no ${lacking}`);
  if (!HARMONIC_COUNTS.includes(harmonicCount(vertex.scalars)))
    throw new Error("its spherical harmonics are not of degree 0 to 3");
  const broken = new Uint8Array(vertex.count);
  for (const [name, column] of vertex.scalars) {
    const isLogarithm = /^(opacity|scale_\d)$/.test(name);
    for (let row = 0; row < vertex.count; row++) {
      if (isLogarithm && Math.abs(column[row]) === Infinity)
        column[row] = Math.sign(column[row]) * LARGEST_LOGARITHM;
      if (!Number.isFinite(column[row])) broken[row] = 1;
    }
  }
  const dropped = broken.reduce((sum, flag) => sum + flag, 0);
  const sound = ([name, column]: [string, Column]): [string, Column] => [
    name,
    column.filter((_, row) => !broken[row]),
  ];
  return { columns: dropped ? new Map([...vertex.scalars].map(sound)) : vertex.scalars, dropped };
}

/** A flat tile for each of the splats that cover the most, about `origin`: a surface to fit and to show. */
export function splatTiles(columns: SplatColumns, origin: Vec3): Mesh {
  const axesOf = (row: number): { axis: number; deviation: number }[] =>
    [0, 1, 2]
      .map((axis) => ({ axis, deviation: Math.exp(columns.get(`scale_${axis}`)?.[row] ?? -Infinity) }))
      .sort((a, b) => b.deviation - a.deviation);
  const opacities = Float32Array.from(columns.get("opacity") ?? [], (logit) => 1 / (1 + Math.exp(-logit)));
  const faintest = MIN_OPACITY_SHARE * opacities.reduce((a, b) => Math.max(a, b), 0);
  const cover = opacities.map((opacity, row) => {
    const [long, wide] = axesOf(row);
    return opacity * long.deviation * wide.deviation;
  });
  const rows = withoutFloaters(
    columns,
    range(opacities.length).filter((row) => opacities[row] >= faintest),
  )
    .sort((a, b) => cover[b] - cover[a])
    .slice(0, MAX_STAND_INS);
  const mesh = {
    positions: new Float32Array(rows.length * 12),
    colors: new Uint8Array(rows.length * 12),
    indices: new Uint32Array(rows.length * 6).map(
      (_, i) => Math.floor(i / 6) * 4 + [0, 1, 2, 2, 1, 3][i % 6],
    ),
  };
  rows.forEach((row, tile) => {
    const centre = vec3.subtract(valuesAt(columns, POSITION, row), origin);
    const [u, v] = axesOf(row).map(({ axis, deviation }) =>
      vec3.transformQuat([0, 0, 0].with(axis, deviation), rotationAt(columns, row)),
    );
    const color = valuesAt(columns, ["f_dc_0", "f_dc_1", "f_dc_2"], row).map((dc) =>
      Math.round(255 * Math.min(Math.max(0.5 + SH_DC * dc, 0), 1)),
    );
    for (let corner = 0; corner < 4; corner++) {
      const position = vec3.addScaled(vec3.addScaled(centre, u, corner & 1 ? 1 : -1), v, corner & 2 ? 1 : -1);
      mesh.positions.set(position, tile * 12 + corner * 3);
      mesh.colors.set(color, tile * 12 + corner * 3);
    }
  });
  return mesh;
}

/** The splats, moved: positions, normals, orientations, sizes and harmonics. Other properties stay. */
export function movedSplats(original: SplatColumns, pose: Similarity): SplatColumns {
  const columns: SplatColumns = new Map([...original].map(([name, column]) => [name, column.slice()]));
  const count = columns.get("x")?.length ?? 0;
  const apply = (names: string[], rows: number[][], offset: number[] = []): void => {
    const [from, to] = [original, columns].map((source) => names.flatMap((name) => source.get(name) ?? []));
    if (to.length < names.length) return;
    for (let row = 0; row < count; row++) {
      for (let i = 0; i < to.length; i++) {
        let sum = offset[i] ?? 0;
        for (let k = 0; k < from.length; k++) sum += rows[i][k] * from[k][row];
        to[i][row] = sum;
      }
    }
  };
  const rotation = quat.normalize(pose.rotation);
  const linear = (scale: number): number[][] => {
    const matrix = similarityMatrix({ ...pose, rotation, scale });
    return range(3).map((i) => range(3).map((k) => matrix[k * 4 + i]));
  };
  apply(POSITION, linear(pose.scale), pose.translation);
  apply(NORMAL, linear(1));
  apply(
    ROTATION,
    range(4).map((i) => range(4).map((k) => quat.multiply(rotation, [0, 0, 0, 0].with(k, 1))[i])),
  );
  for (const axis of range(3)) apply([`scale_${axis}`], [[1]], [Math.log(pose.scale)]);
  const perChannel = harmonicCount(columns);
  const turn = harmonicsRotation(rotation);
  for (const channel of range(3))
    apply(
      range(perChannel).map((k) => `f_rest_${channel * perChannel + k}`),
      turn,
    );
  return columns;
}

/** Drops the splats that have far fewer neighbours than most do. */
function withoutFloaters(columns: SplatColumns, rows: number[]): number[] {
  const axes = POSITION.map((name) => columns.get(name) ?? []);
  const spans = axes.map((values) => {
    const [low, high] = [0.05, 0.95].map((share) => quantile(rows, share, (row) => values[row]) ?? 0);
    return high - low;
  });
  const side = Math.hypot(...spans) / CELLS_ACROSS || 1;
  const cells = rows.map((row) =>
    axes.reduce((key, values) => key * 1024 + Math.floor(values[row] / side), 0),
  );
  const counts = rollup(
    cells,
    ({ length }) => length,
    (cell) => cell,
  );
  const fewest = FLOATER_SHARE * (median(cells, (cell) => counts.get(cell)) ?? 0);
  return rows.filter((_, i) => (counts.get(cells[i]) ?? 0) >= fewest);
}

export function harmonicCount(columns: SplatColumns): number {
  return [...columns.keys()].filter((name) => name.startsWith("f_rest_")).length / 3;
}

function valuesAt(columns: SplatColumns, names: string[], row: number): number[] {
  return names.map((name) => columns.get(name)?.[row] ?? 0);
}

function rotationAt(columns: SplatColumns, row: number): Quat {
  return quat.normalize(valuesAt(columns, ROTATION, row));
}
