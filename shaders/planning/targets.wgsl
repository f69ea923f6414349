// What a view can gain by. Needs voxels.wgsl and open-voxels.wgsl.
struct Target {
  // For a PIXEL_RAY, its direction.
  position: vec3f,
  kind: u32,
  // Zero if it can be seen from any side.
  normal: vec3f,
  range: f32,
  // The share of the pixels, the unseen area, the structural gain, and the area of a plane that needs no more views.
  gains: vec4f,
}

const PIXEL_RAY = 1u;
const RAY_STEP = 0.7 * VOXEL;

// A word's voxels that border on open space and still draw the agent: unknown ones, and surfaces not yet seen sharply.
fn frontier_bits(grid: VoxelGrid, word: vec3i) -> vec2u {
  let facts = voxels[word_index(grid, word)];
  let wanted = vec2u(~(facts[FREE] | facts[SURFACE]), facts[SURFACE] & ~facts[SHARP]) & vec2u(~facts[GIVEN_UP]);
  if (all(wanted == vec2u(0u))) { return wanted; }
  let own = facts[FREE] & ~facts[SURFACE];
  let beside = (own << 1u) | (own >> 1u)
    | (open_bits(grid, word - vec3i(1, 0, 0)) >> 31u) | (open_bits(grid, word + vec3i(1, 0, 0)) << 31u)
    | open_bits(grid, word - vec3i(0, 1, 0)) | open_bits(grid, word + vec3i(0, 1, 0))
    | open_bits(grid, word - vec3i(0, 0, 1)) | open_bits(grid, word + vec3i(0, 0, 1));
  return wanted & vec2u(beside);
}

// Whether only open space lies between them. It starts past the point's own voxel, where most rays are stopped.
fn can_see(grid: VoxelGrid, eye: vec3f, point: vec3f) -> bool {
  let length = distance(eye, point);
  let direction = (eye - point) / length;
  for (var along = VOXEL; along < length; along += RAY_STEP) {
    let voxel = voxel_of(point + along * direction);
    if ((open_bits(grid, word_of(grid, voxel)) & bit_of(voxel)) == 0u) { return false; }
  }
  return true;
}
