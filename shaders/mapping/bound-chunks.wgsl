struct Params {
  firstChunk: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(2) var<storage, read_write> spheres: array<vec4f>;

// The Gaussians move a little before the spheres are next made.
const MARGIN = EXTENT + MAX_SIGMA;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let chunk = params.firstChunk + flat_index(id, groups);
  if (chunk * CHUNK >= params.count) { return; }
  var low = vec3f(1e30);
  var high = -low;
  for (var i = chunk * CHUNK; i < min(params.count, (chunk + 1u) * CHUNK); i++) {
    low = min(low, gaussians[i].mean);
    high = max(high, gaussians[i].mean);
  }
  spheres[chunk] = vec4f(0.5 * (low + high), 0.5 * distance(low, high) + MARGIN);
}
