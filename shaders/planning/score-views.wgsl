// A site is a place for the camera. Each target is traced once for each site, and then counted for every direction.
struct Params {
  grid: VoxelGrid,
  // The tangents of half the view's width and height, and its solid angle.
  halfView: vec2f,
  solidAngle: f32,
  targets: u32,
  sites: u32,
  directions: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> voxels: array<vec4u>;
@group(0) @binding(2) var<storage, read> targets: array<Target>;
@group(0) @binding(3) var<storage, read> sites: array<vec4f>;
@group(0) @binding(4) var<storage, read> worldFromView: array<mat4x4f>;
// A row of bits for each site.
@group(0) @binding(5) var<storage, read_write> visible: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> gains: array<vec4f>;

fn row_words() -> u32 {
  return (params.targets + 31u) / 32u;
}

// Whether a pixel in that direction would have no Gaussian in it.
fn escapes(eye: vec3f, direction: vec3f, range: f32) -> bool {
  for (var along = 0.0; along < range; along += RAY_STEP) {
    let voxel = voxel_of(eye + along * direction);
    let word = word_of(params.grid, voxel);
    if (!holds_word(params.grid, word)) { return true; }
    let facts = voxels[word_index(params.grid, word)];
    if (((facts[SURFACE] | (facts[GIVEN_UP] & ~facts[FREE])) & bit_of(voxel)) != 0u) { return false; }
    if (along + RAY_STEP >= range) { return (facts[FREE] & bit_of(voxel)) == 0u; }
  }
  return false;
}

// Neighbouring threads share a target, so that their rays mostly end together.
@compute @workgroup_size(8, 8)
fn trace(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.sites || id.y >= params.targets) { return; }
  let eye = sites[id.x].xyz;
  let goal = targets[id.y];
  var seen = false;
  if (goal.kind == PIXEL_RAY) { seen = escapes(eye, goal.position, goal.range); } else { seen = can_see(params.grid, eye, goal); }
  if (seen) { atomicOr(&visible[id.x * row_words() + id.y / 32u], 1u << (id.y % 32u)); }
}

@compute @workgroup_size(8, 8)
fn sum(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.directions || id.y >= params.sites) { return; }
  let eye = sites[id.y].xyz;
  let axes = worldFromView[id.x];
  var total = vec4f(0.0);
  for (var word = 0u; word < row_words(); word++) {
    for (var rest = atomicLoad(&visible[id.y * row_words() + word]); rest != 0u; rest &= rest - 1u) {
      let goal = targets[word * 32u + firstTrailingBit(rest)];
      let ray = goal.position - select(eye, vec3f(0.0), goal.kind == PIXEL_RAY);
      let seen = (vec4f(ray, 0.0) * axes).xyz;
      if (any(abs(seen.xy) > params.halfView * seen.z)) { continue; }
      let shareOfView = abs(dot(goal.normal, ray)) / (pow(dot(ray, ray), 1.5) * params.solidAngle);
      total += goal.gains * vec4f(1.0, 1.0, 1.0, shareOfView);
    }
  }
  gains[id.y * params.directions + id.x] = total;
}
