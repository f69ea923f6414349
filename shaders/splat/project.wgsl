// Projects the nearest undrawn splats, and counts the open tiles that each touches. A scan turns those into slots.
@group(0) @binding(3) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(4) var<storage, read> queue: Queue;
@group(0) @binding(5) var<storage, read> order: array<u32>;
@group(0) @binding(6) var<storage, read_write> splats: array<Splat>;
@group(0) @binding(7) var<storage, read_write> slotEnds: array<u32>;

// False for NaN, infinity, and what would overflow when blended. It reads the bits, since a compiler may assume no NaN.
fn tame(value: vec4f) -> bool {
  return all((bitcast<vec4u>(value) & vec4u(0x7fffffffu)) < vec4u(bitcast<u32>(1e12f)));
}

fn count_tiles(splat: Splat, view: View) -> u32 {
  let finite = tame(vec4f(splat.centre, splat.slope)) && tame(vec4f(splat.steepness, splat.shear, exp2(splat.logOpacity)))
    && tame(vec4f(splat.color, splat.depth));
  if (!finite || any(splat.steepness <= vec2f(0.0))) { return 0u; }
  let rows = tile_rows(splat, view);
  var count = 0u;
  for (var row = rows.x; row < rows.y; row++) {
    let tiles = tiles_in_row(splat, view, row);
    count += tiles.y - tiles.x;
  }
  return count;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= min(queue.undrawn, params.roundSplats) || open_before(params.tileCount) == 0u) { return; }
  let rank = queue.total - queue.undrawn + i;
  let index = order[rank];
  let view = view_of_splat(index);
  let splat = project_gaussian(gaussians[view.firstGaussian + index - view.firstSplat], view).splat;
  let count = count_tiles(splat, view);
  slotEnds[i] = count;
  if (count > 0u) { splats[rank] = splat; }
}
