struct Params {
  frame: Frame,
  grid: VoxelGrid,
  firstWord: vec3i,
  // Of the frontier's voxels, and of the targets made from them.
  total: u32,
  words: vec3u,
  count: u32,
  // For unknown voxels and for blurred surfaces.
  ranges: vec2f,
  weights: vec2f,
  seed: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> voxels: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> ends: array<u32>;
@group(0) @binding(3) var<storage, read_write> targets: array<Target>;
// The voxels again, for the one pass that writes them.
@group(0) @binding(4) var<storage, read_write> rewritten: array<vec4u>;

fn word_at(i: u32) -> vec3i {
  let size = params.words;
  return params.firstWord + vec3i(vec3u(i % size.x, i / size.x % size.y, i / (size.x * size.y)));
}

fn word_count() -> u32 {
  return params.words.x * params.words.y * params.words.z;
}

fn target_at(word: vec3i, bits: vec2u, k: u32, voxelCount: f32) -> Target {
  let blurred = (bits.y >> k) & 1u;
  let voxel = first_voxel(params.grid, word) + vec3i(i32(k), 0, 0);
  return frontier_target(params.grid, voxel, blurred == 1u, params.ranges[blurred], voxelCount * VOXEL * VOXEL * params.weights[blurred]);
}

@compute @workgroup_size(GROUP_SIZE)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= word_count()) { return; }
  let bits = frontier_bits(params.grid, word_at(i));
  ends[i] = countOneBits(bits.x | bits.y);
}

// One voxel from each of `count` equal shares of the frontier. `ends` has been scanned.
@compute @workgroup_size(GROUP_SIZE)
fn sample(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.count) { return; }
  let share = f32(params.total) / f32(params.count);
  let rank = min(u32((f32(id.x) + uniform_noise(id.x, params.seed)) * share), params.total - 1u);
  var low = 0u;
  var high = word_count() - 1u;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (ends[middle] > rank) { high = middle; } else { low = middle + 1u; }
  }
  let word = word_at(low);
  let bits = frontier_bits(params.grid, word);
  var rest = bits.x | bits.y;
  while (countOneBits(rest) > ends[low] - rank) { rest &= rest - 1u; }
  targets[id.x] = target_at(word, bits, firstTrailingBit(rest), share);
}

// Lists in `ends` the frontier that the frame should have settled, and did not: a window, or a surface that gives no depth.
@compute @workgroup_size(GROUP_SIZE)
fn find_unsettled(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= word_count()) { return; }
  let word = word_at(i);
  let bits = frontier_bits(params.grid, word);
  let eye = params.frame.worldFromCamera[3].xyz;
  var unsettled = 0u;
  for (var rest = bits.x | bits.y; rest != 0u; rest &= rest - 1u) {
    let k = firstTrailingBit(rest);
    let goal = target_at(word, bits, k, 0.0);
    unsettled |= u32(in_view(params.frame, project(params.frame, goal.position)) && can_see(params.grid, eye, goal)) << k;
  }
  ends[i] = unsettled;
}

@compute @workgroup_size(GROUP_SIZE)
fn give_up(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i < word_count() && ends[i] != 0u) { rewritten[word_index(params.grid, word_at(i))][GIVEN_UP] |= ends[i]; }
}
