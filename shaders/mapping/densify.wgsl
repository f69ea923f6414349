// Prunes, splits and clones in one rewrite, which keeps each Gaussian's offspring beside its neighbours.
struct Params {
  count: u32,
  // A Gaussian with more error than this under it is split.
  splitError: f32,
  // 0 once the map is nearly full.
  mayGrow: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> before: array<Gaussian>;
@group(0) @binding(2) var<storage, read> trainingBefore: array<Training>;
@group(0) @binding(3) var<storage, read_write> ends: array<u32>;
@group(0) @binding(4) var<storage, read_write> gaussians: array<Gaussian>;
@group(0) @binding(5) var<storage, read_write> training: array<Training>;

const MIN_OPACITY = 0.1;
// With this many times the error, a round Gaussian is split both ways at once.
const QUARTERING = 5.0;
// A Gaussian that has had this many steps, and whose surroundings are still this clear, is cloned.
const CLONE_STEPS = 12.0;
const CLONE_CLEARNESS = 0.25;

fn splits(i: u32) -> bool {
  return trainingBefore[i].error > params.splitError;
}

fn offspring(i: u32) -> u32 {
  if (before[i].opacity < MIN_OPACITY) { return 0u; }
  let clones = trainingBefore[i].steps >= CLONE_STEPS && trainingBefore[i].clearness > CLONE_CLEARNESS;
  let scale = before[i].scale;
  let quarters = trainingBefore[i].error > QUARTERING * params.splitError && max(scale.x, scale.y) < 2.0 * min(scale.x, scale.y);
  return 1u + params.mayGrow * select(u32(splits(i) || clones), 3u, quarters);
}

@compute @workgroup_size(GROUP_SIZE)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i < params.count) { ends[i] = offspring(i); }
}

// `ends` has been scanned.
@compute @workgroup_size(GROUP_SIZE)
fn rewrite(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  let children = offspring(i);
  let first = ends[i] - children;
  var g = before[i];
  if (children == 1u) {
    gaussians[first] = g;
    training[first] = trainingBefore[i];
  }
  if (children < 2u) { return; }
  let longest = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), g.scale.x > g.scale.y);
  let along = vec3f(select(longest, vec2f(1.0), children == 4u), 0.0);
  let reach = 0.55 * along * g.scale;
  if (splits(i)) { g.scale *= 1.0 - 0.38 * along; }
  for (var child = 0u; child < children; child++) {
    let signs = 2.0 * vec3f(vec3u(child, child ^ (child >> 1u), 0u) & vec3u(1u)) - 1.0;
    gaussians[first + child] = Gaussian(g.mean + quat_rotate(g.rotation, signs * reach), g.opacity, g.rotation, g.scale, g.color);
  }
}
