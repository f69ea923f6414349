// Adds each trial's blocks of sums in a fixed order, a vector a thread.
@group(0) @binding(1) var<storage, read> results: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> totals: array<vec4f>;

const VECTORS = SUMS_FLOATS / 4u;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = flat_index(id, groups);
  if (index >= params.trialCount * VECTORS) { return; }
  var total = vec4f(0.0);
  for (var part = 0u; part < params.blockStride; part++) {
    total += results[(index / VECTORS * params.blockStride + part) * VECTORS + index % VECTORS];
  }
  totals[index] = total;
}
