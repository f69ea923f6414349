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
// A surface that is seen sharply only from within its range times the cosine of the view.
const BLURRED = 2u;
// A plane seen at over 84 degrees from its normal shows too little.
const MIN_FACING = 0.1;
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

fn is_open(grid: VoxelGrid, voxel: vec3i) -> bool {
  return (open_bits(grid, word_of(grid, voxel)) & bit_of(voxel)) != 0u;
}

// It lies on the voxel's open face. A low ray from its centre would run into the surface's other voxels.
fn frontier_target(grid: VoxelGrid, voxel: vec3i, isBlurred: bool, range: f32, area: f32) -> Target {
  var outward = vec3f(0.0);
  for (var side = 0; side < 6; side++) {
    let step = vec3i(vec3i(side / 2) == vec3i(0, 1, 2)) * (1 - 2 * (side & 1));
    outward += vec3f(step) * f32(is_open(grid, voxel + step));
  }
  let hasFront = isBlurred && any(outward != vec3f(0.0));
  let normal = select(vec3f(0.0), normalize(outward), hasFront);
  return Target((vec3f(voxel) + 0.55 * outward) * VOXEL, BLURRED * u32(hasFront), normal, range, vec4f(0.0, area, 0.0, 0.0));
}

// The ray starts near the target, where most are stopped.
fn can_see(grid: VoxelGrid, eye: vec3f, goal: Target) -> bool {
  let length = distance(eye, goal.position);
  let direction = (eye - goal.position) / length;
  let facing = select(dot(goal.normal, direction), 1.0, all(goal.normal == vec3f(0.0)));
  if (facing < MIN_FACING || length > goal.range * select(1.0, facing, goal.kind == BLURRED)) { return false; }
  for (var along = RAY_STEP; along < length; along += RAY_STEP) {
    if (!is_open(grid, voxel_of(goal.position + along * direction))) { return false; }
  }
  return true;
}
