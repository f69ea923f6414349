// Projects each Gaussian into each view that sees it, and counts the tiles that it touches.
@group(0) @binding(2) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(3) var<storage, read_write> splats: array<Splat>;
@group(0) @binding(4) var<storage, read_write> tileCounts: array<u32>;
@group(0) @binding(5) var<storage, read_write> visible: array<u32>;

const NEAR = 0.01;

// False for NaN, infinity, and what would overflow when blended. It reads the bits, since a compiler may assume no NaN.
fn tame(value: vec4f) -> bool {
  return all((bitcast<vec4u>(value) & vec4u(0x7fffffffu)) < vec4u(bitcast<u32>(1e12f)));
}

fn count_tiles(splat: Splat, size: vec2u) -> u32 {
  let finite = tame(vec4f(splat.centre, splat.slope)) && tame(vec4f(splat.sharpness, splat.shear, splat.opacity))
    && tame(vec4f(splat.color, splat.depth));
  if (!finite || splat.depth < NEAR || splat.opacity <= MIN_ALPHA || any(splat.sharpness <= vec2f(0.0))) { return 0u; }
  let reach = splat_reach(splat);
  let rows = tile_rows(splat, reach, size);
  var count = 0u;
  for (var row = rows.x; row < rows.y; row++) {
    let columns = tile_columns(splat, reach, size, row);
    count += columns.y - columns.x;
  }
  return count;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.splatCount) { return; }
  let view = view_of_splat(i);
  let splat = project_gaussian(gaussians[view.firstGaussian + i - view.firstSplat], view).splat;
  let count = count_tiles(splat, view.size);
  tileCounts[i] = count;
  visible[i] = min(count, 1u);
  if (count > 0u) { splats[i] = splat; }
}
