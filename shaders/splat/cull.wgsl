// Finds each splat's depth, and whether its bounding sphere is in view. Projection waits until a round reaches it.
@group(0) @binding(2) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(3) var<storage, read_write> depths: array<u32>;
@group(0) @binding(4) var<storage, read_write> visible: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.splatCount) { return; }
  let view = view_of_splat(i);
  let gaussian = gaussians[view.firstGaussian + i - view.firstSplat];
  let mean = (view.cameraFromWorld * vec4f(gaussian.mean, 1.0)).xyz;
  let ray = mean.xy / mean.z;
  let guarded = guard(ray, view);
  let scale = abs(gaussian.scale);
  let spread = view.focal / mean.z * max(scale.x, max(scale.y, scale.z)) * length(view.cameraFromWorld[2].xyz);
  let variance = spread * spread * (1.0 + guarded * guarded) + params.dilation;
  let outside = abs(ray * view.focal + view.centre - 0.5 * vec2f(view.size)) - 0.5 * vec2f(view.size);
  let inView = mean.z >= NEAR && gaussian.opacity > MIN_ALPHA
    && all(outside < sqrt(2.0 * log(gaussian.opacity / MIN_ALPHA) * variance));
  visible[i] = u32(inView);
  // Positive floats order as their bits do.
  depths[i] = select(0u, bitcast<u32>(mean.z), inView);
}
