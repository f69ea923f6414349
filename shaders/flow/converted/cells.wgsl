// The mesh decoder gives each cell its own opinion of its eight corners. A corner is their mean.
struct Span {
  first: u32,
  count: u32,
}

struct Region {
  // The corner at the field's first voxel.
  origin: vec3i,
  size: vec3u,
}

@group(0) @binding(0) var<uniform> span: Span;
@group(0) @binding(1) var<uniform> region: Region;
@group(0) @binding(2) var<storage, read> tile: array<f32>;
// Eight a cell.
@group(0) @binding(3) var<storage, read_write> cellDistances: array<f32>;
// Red, green and blue of eight corners a cell, before their sigmoid, two to a word.
@group(0) @binding(4) var<storage, read_write> cellColors: array<u32>;
// Of the 64³ voxels, with z fastest.
@group(0) @binding(5) var<storage, read> rows: array<i32>;
@group(0) @binding(6) var<storage, read_write> values: array<f32>;
@group(0) @binding(7) var<storage, read_write> colors: array<u32>;

const CHANNELS = 101u;
const FIRST_ATTRIBUTE = 53u;
const CELLS = 256;

fn raw_color(cell: u32, index: u32) -> f32 {
  return clamp(tile[cell * CHANNELS + FIRST_ATTRIBUTE + index / 3u * 6u + index % 3u], -6e4, 6e4);
}

@compute @workgroup_size(GROUP_SIZE)
fn keep(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= span.count) { return; }
  for (var k = 0u; k < 8u; k++) { cellDistances[(span.first + i) * 8u + k] = tile[i * CHANNELS + k]; }
  for (var k = 0u; k < 12u; k++) {
    cellColors[(span.first + i) * 12u + k] = pack2x16float(vec2f(raw_color(i, 2u * k), raw_color(i, 2u * k + 1u)));
  }
}

fn kept_color(index: u32) -> f32 {
  return unpack2x16float(cellColors[index / 2u])[index % 2u];
}

// Negative for a cell that was not decoded. Each subdivision puts child (dx, dy, dz) at 4dx + 2dy + dz.
fn row_of(cell: vec3i) -> i32 {
  if (any(cell < vec3i(0)) || any(cell >= vec3i(CELLS))) { return -1; }
  let order = vec3i(4, 2, 1);
  return rows[dot(cell / 4, vec3i(4096, 64, 1))] * 64 + dot(cell / 2 % 2, order) * 8 + dot(cell % 2, order);
}

@compute @workgroup_size(8, 4, 2)
fn average(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= region.size)) { return; }
  var sum = vec4f(0.0);
  var count = 0.0;
  for (var corner = 0u; corner < 8u; corner++) {
    let row = row_of(region.origin + vec3i(id) - vec3i(corner_offset(corner)));
    if (row < 0) { continue; }
    let at = u32(row) * 8u + corner;
    sum += vec4f(kept_color(at * 3u), kept_color(at * 3u + 1u), kept_color(at * 3u + 2u), cellDistances[at]);
    count += 1.0;
  }
  let i = voxel_index(region.size, id);
  values[i] = 1.0;
  if (count == 0.0) { return; }
  values[i] = sum.w / count - 1.0 / f32(CELLS);
  colors[i] = pack4x8unorm(vec4f(1.0 / (1.0 + exp(-sum.rgb / count)), 1.0));
}
