struct Params {
  count: u32,
  perView: u32,
  weight: f32,
  // -1 for a model whose time runs backward.
  sign: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> unconditional: array<f32>;
// View after view.
@group(0) @binding(2) var<storage, read_write> velocities: array<f32>;

// Classifier-free guidance.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  velocities[i] = params.sign * ((1.0 + params.weight) * velocities[i] - params.weight * unconditional[i % params.perView]);
}
