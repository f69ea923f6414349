// Eq. 12.
@group(0) @binding(1) var<storage, read> states: array<State>;
@group(0) @binding(2) var<storage, read> proxies: array<Gaussian>;
@group(0) @binding(3) var<storage, read_write> gaussians: array<Gaussian>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.objectCount * PROXY_SIZE) { return; }
  let pose = states[i / PROXY_SIZE].pose;
  let proxy = proxies[i];
  let mean = pose.scale * quat_rotate(pose.rotation, proxy.mean) + pose.translation;
  gaussians[i] = Gaussian(mean, proxy.opacity, quat_multiply(pose.rotation, proxy.rotation), pose.scale * proxy.scale, proxy.color);
}
