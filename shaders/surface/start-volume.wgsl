@group(0) @binding(4) var<uniform> field: Grid;
@group(0) @binding(5) var<storage, read> fieldDistances: array<f32>;
// A bit for each brick that holds a measured point.
@group(0) @binding(6) var<storage, read> measuredBricks: array<u32>;

const BRICK = 4u;

fn near_measured_point(voxel: vec3u) -> bool {
  let bricks = volume.grid.size / BRICK;
  var near = false;
  for (var corner = 0u; corner < 8u; corner++) {
    let reach = (vec3i(corner_offset(corner)) * 2 - 1) * i32(BRICK / 2u);
    let brick = clamped_index(bricks, (vec3i(voxel) + reach) / i32(BRICK));
    near |= extractBits(measuredBricks[brick / 32u], brick % 32u, 1u) == 1u;
  }
  return near;
}

fn start(voxel: vec3u, prior: f32, mayBeSurface: bool) {
  let isActive = mayBeSurface || near_measured_point(voxel);
  distances[voxel_index(volume.grid.size, voxel)] = select(SETTLED * sign(prior), prior, isActive);
}

// All that is generated is put to the frames, since any of it may have been seen empty.
@compute @workgroup_size(4, 4, 4)
fn from_shape(@builtin(global_invocation_id) id: vec3u) {
  let prior = field_distance(field, voxel_centre(volume.grid, id));
  start(id, prior, prior < 0.6);
}

@compute @workgroup_size(4, 4, 4)
fn from_room(@builtin(global_invocation_id) id: vec3u) {
  let prior = room_distance(voxel_centre(volume.grid, id));
  start(id, clamp(prior, -1.0, 1.0), abs(prior) < 1.0);
}
