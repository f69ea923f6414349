@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read_write> outside: array<u32>;

// One frame can be wrong at a grazing angle or through a crack; two seldom are.
const WITNESSES = 2u;
const MARGIN_VOXELS = 0.25;

@compute @workgroup_size(8, 4, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= grid.size)) { return; }
  let point = voxel_centre(grid, id);
  var witnesses = 0u;
  for (var i = 0u; i < arrayLength(&frames) && witnesses < WITNESSES; i++) {
    let seen = project(frames[i], point);
    if (!in_view(frames[i], seen)) { continue; }
    let depth = pixel_depth(pixels[pixel_index(frames[i], vec2u(seen.xy))]);
    witnesses += u32(depth == 0.0 || depth - seen.z > MARGIN_VOXELS * grid.voxel.x);
  }
  outside[voxel_index(grid.size, id)] = u32(witnesses == WITNESSES);
}
