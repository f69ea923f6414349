// Eq. 12 backward: sums the gradients of a block of splats, all of one object, into a gradient to its pose.
@group(0) @binding(2) var<storage, read> states: array<State>;
@group(0) @binding(3) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(4) var<storage, read> v_splats: array<Gaussian>;
@group(0) @binding(5) var<storage, read_write> v_blocks: array<Twist>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let part = flat_index(id, groups);
  let firstSplat = part * BLOCK_SIZE;
  if (firstSplat >= params.splatCount) { return; }
  let view = view_of_splat(firstSplat);
  let firstGaussian = view.firstGaussian + firstSplat - view.firstSplat;
  let pose = states[firstGaussian / PROXY_SIZE].pose;
  var sum: Twist;
  for (var i = 0u; i < BLOCK_SIZE; i++) {
    let gaussian = gaussians[firstGaussian + i];
    let v = v_splats[firstSplat + i];
    let turn = 0.5 * quat_multiply(v.rotation, quat_conjugate(gaussian.rotation)).xyz;
    sum = add_twists(sum, add_twists(twist_at(pose, gaussian.mean, v.mean), Twist(vec3f(0.0), dot(v.scale, gaussian.scale), turn)));
  }
  v_blocks[part] = sum;
}
