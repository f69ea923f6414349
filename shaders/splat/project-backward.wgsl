// Sums each splat's pairs in one band, always in the same order, and carries the sum back to its Gaussian.
@group(0) @binding(2) var<storage, read> counts: Counts;
@group(0) @binding(3) var<storage, read> order: array<u32>;
@group(0) @binding(4) var<storage, read> slotEnds: array<u32>;
@group(0) @binding(5) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(6) var<storage, read> v_pairs: array<PairGradient>;
@group(0) @binding(7) var<storage, read_write> owners: array<u32>;
@group(0) @binding(8) var<storage, read_write> v_splats: array<Gaussian>;

fn gaussian_gradient(gaussian: Gaussian, view: View, sums: PairGradient) -> Gaussian {
  let p = project_gaussian(gaussian, view);
  let slope = p.splat.slope;
  let depth = p.splat.depth;

  // Log alpha changes with the covariance by e e' / 2, and depth by -slope e'. This is twice their sum: xx, xy, yy.
  let v_covariance = sums.gee - vec3f(2.0 * slope.x * sums.he.x, dot(slope, sums.he.yx), 2.0 * slope.y * sums.he.y);
  let v_u = v_covariance.x * p.u + v_covariance.y * p.v + sums.he.x * p.z;
  let v_v = v_covariance.y * p.u + v_covariance.z * p.v + sums.he.y * p.z;

  // To the rows of the Gaussian's scaled axes, in the camera's frame.
  let v_x = view.focal.x / depth * v_u;
  let v_y = view.focal.y / depth * v_v;
  let v_z = sums.he.x * p.u + sums.he.y * p.v - p.guardedRay.x * v_x - p.guardedRay.y * v_y;

  let v_guardedRay = -vec2f(dot(v_x, p.z), dot(v_y, p.z));
  let v_ray = (sums.ge - slope * sums.h) * view.focal + select(vec2f(0.0), v_guardedRay, p.ray == p.guardedRay);
  let v_depth = sums.h - (dot(v_u, p.u) + dot(v_v, p.v) + dot(v_ray, p.ray)) / depth;

  let worldFromCamera = transpose(view_rotation(view));
  let v_axes = worldFromCamera * transpose(mat3x3f(v_x, v_y, v_z));
  let rotation = normalize(gaussian.rotation);
  let axes = quat_matrix(rotation);
  let torque = mat3x3f(cross(axes[0], v_axes[0]), cross(axes[1], v_axes[1]), cross(axes[2], v_axes[2])) * gaussian.scale;
  return Gaussian(
    worldFromCamera * vec3f(v_ray / depth, v_depth),
    sums.g / gaussian.opacity,
    2.0 / length(gaussian.rotation) * quat_multiply(vec4f(torque, 0.0), rotation),
    vec3f(dot(axes[0], v_axes[0]), dot(axes[1], v_axes[1]), dot(axes[2], v_axes[2])),
    sums.v_color,
  );
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let rank = flat_index(id, groups);
  if (rank >= counts.splats) { return; }
  let first = select(0u, slotEnds[max(rank, 1u) - 1u], rank > 0u);
  let end = min(slotEnds[rank], params.band.y);
  let owner = order[rank];
  var sums: PairGradient;
  var touched = false;
  for (var slot = max(first, params.band.x); slot < end; slot++) {
    if (owners[slot] == owner) { continue; }
    owners[slot] = owner;
    let pair = v_pairs[slot - params.band.x];
    sums = PairGradient(sums.v_color + pair.v_color, sums.g + pair.g, sums.gee + pair.gee, sums.h + pair.h, sums.ge + pair.ge, sums.he + pair.he);
    touched = true;
  }
  if (!touched) { return; }

  let view = view_of_splat(owner);
  var v = gaussian_gradient(gaussians[view.firstGaussian + owner - view.firstSplat], view, sums);
  if (first < params.band.x) {
    let earlier = v_splats[owner];
    v = Gaussian(v.mean + earlier.mean, v.opacity + earlier.opacity, v.rotation + earlier.rotation, v.scale + earlier.scale, v.color + earlier.color);
  }
  v_splats[owner] = v;
}
