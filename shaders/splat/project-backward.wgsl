// Sums each splat's pairs, always in the same order, and carries the sum back to its Gaussian.
@group(0) @binding(2) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(6) var<storage, read> v_pairs: array<PairGradient>;
@group(0) @binding(7) var<storage, read_write> owners: array<u32>;
@group(0) @binding(8) var<storage, read_write> v_splats: array<Gaussian>;

fn gaussian_gradient(gaussian: Gaussian, view: View, sums: PairGradient) -> Gaussian {
  let p = project_gaussian(gaussian, view);
  let slope = p.splat.slope;
  let depth = p.splat.depth;

  // From (s, t) to e, the inverse covariance times a pixel's offset.
  let steepness = p.splat.steepness / FALLOFF;
  let toE = mat2x2f(steepness.x, -p.splat.shear * steepness.x, 0.0, steepness.y);
  let gee = toE * mat2x2f(sums[1].xy, sums[1].yz) * transpose(toE);
  let ge = toE * sums[2].xy;
  let he = toE * sums[2].zw;
  let h = sums[1].w;

  // Log alpha changes with the covariance by e e' / 2, and depth by -slope e'. This is twice their sum: xx, xy, yy.
  let v_covariance = vec3f(gee[0], gee[1].y) - vec3f(2.0 * slope.x * he.x, dot(slope, he.yx), 2.0 * slope.y * he.y);
  let v_u = v_covariance.x * p.u + v_covariance.y * p.v + he.x * p.z;
  let v_v = v_covariance.y * p.u + v_covariance.z * p.v + he.y * p.z;

  // To the rows of the Gaussian's scaled axes, in the camera's frame.
  let v_x = view.focal.x / depth * v_u;
  let v_y = view.focal.y / depth * v_v;
  let v_z = he.x * p.u + he.y * p.v - p.guardedRay.x * v_x - p.guardedRay.y * v_y;

  let v_guardedRay = -vec2f(dot(v_x, p.z), dot(v_y, p.z));
  let v_ray = (ge - slope * h) * view.focal + select(vec2f(0.0), v_guardedRay, p.ray == p.guardedRay);
  let v_depth = h - (dot(v_u, p.u) + dot(v_v, p.v) + dot(v_ray, p.ray)) / depth;

  let worldFromCamera = transpose(view_rotation(view));
  let v_axes = worldFromCamera * transpose(mat3x3f(v_x, v_y, v_z));
  let rotation = normalize(gaussian.rotation);
  let axes = quat_matrix(rotation);
  let torque = mat3x3f(cross(axes[0], v_axes[0]), cross(axes[1], v_axes[1]), cross(axes[2], v_axes[2])) * gaussian.scale;
  return Gaussian(
    worldFromCamera * vec3f(v_ray / depth, v_depth),
    sums[0].w / gaussian.opacity,
    2.0 / length(gaussian.rotation) * quat_multiply(vec4f(torque, 0.0), rotation),
    vec3f(dot(axes[0], v_axes[0]), dot(axes[1], v_axes[1]), dot(axes[2], v_axes[2])),
    sums[0].xyz,
  );
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= thisRound.splats) { return; }
  let rank = thisRound.firstRank + i;
  let slots = slots_of(i);
  var sums = PairGradient();
  for (var slot = slots.x; slot < slots.y; slot++) {
    if (owners[slot] == rank) { continue; }
    owners[slot] = rank;
    sums += v_pairs[slot];
  }
  if (all(abs(sums[0]) + abs(sums[1]) + abs(sums[2]) == vec4f(0.0))) { return; }
  let index = order[rank];
  let view = view_of_splat(index);
  v_splats[index] = gaussian_gradient(gaussians[view.firstGaussian + index - view.firstSplat], view, sums);
}
