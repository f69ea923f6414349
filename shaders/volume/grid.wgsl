// Voxel (i, j, k) has its centre at (i, j, k) + 0.5 in grid space. x varies fastest in a buffer.
struct Grid {
  worldFromGrid: mat4x4f,
  gridFromWorld: mat4x4f,
  size: vec3u,
  // Metres along each axis.
  voxel: vec3f,
}

fn voxel_index(size: vec3u, voxel: vec3u) -> u32 {
  return voxel.x + size.x * (voxel.y + size.y * voxel.z);
}

fn clamped_index(size: vec3u, voxel: vec3i) -> u32 {
  return voxel_index(size, vec3u(clamp(voxel, vec3i(0), vec3i(size) - 1)));
}

fn voxel_centre(grid: Grid, voxel: vec3u) -> vec3f {
  return (grid.worldFromGrid * vec4f(vec3f(voxel) + 0.5, 1.0)).xyz;
}

fn grid_point(grid: Grid, world: vec3f) -> vec3f {
  return (grid.gridFromWorld * vec4f(world, 1.0)).xyz;
}

fn in_grid(size: vec3u, point: vec3f) -> bool {
  return all(point >= vec3f(0.0)) && all(point < vec3f(size));
}

// One of a cell's eight corners.
fn corner_offset(corner: u32) -> vec3u {
  return (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
}

// A corner's share in trilinear interpolation.
fn corner_weight(corner: u32, fraction: vec3f) -> f32 {
  let w = mix(1.0 - fraction, fraction, vec3f(corner_offset(corner)));
  return w.x * w.y * w.z;
}
