// A step of Adam for each Gaussian that the frame showed. Each keeps its own count of steps, and moves along its
// own axes in units of its own size, so one set of rates suits a wall and a wire.
struct Params {
  frame: Frame,
  count: u32,
  seed: u32,
  depthNoise: f32,
  // Along the surface, the same, off the surface, and the opacity's logit.
  placeRate: vec4f,
  turnRate: f32,
  scaleRate: f32,
  colorRate: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> sources: array<u32>;
@group(0) @binding(2) var<storage, read> v_splats: array<Gaussian>;
@group(0) @binding(3) var<storage, read> pixels: array<u32>;
@group(0) @binding(4) var<storage, read> residuals: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> gaussians: array<Gaussian>;
@group(0) @binding(6) var<storage, read_write> training: array<Training>;

const BETAS = vec2f(0.7, 0.97);
// About the gradient from one pixel that is a level or two off. Smaller gradients take smaller steps.
const EPSILON = 0.02;
// The rates fall to a half after this many steps.
const SETTLING_STEPS = 100.0;
const ERROR_MEMORY = 0.85;
const MIN_SIGMA = 1e-4;

struct Moved {
  moments: vec4u,
  step: vec4f,
}

fn bfloat(value: vec4f) -> vec4u {
  return (bitcast<vec4u>(value) + 0x8000u) & vec4u(0xffff0000u);
}

// `unbias` holds both moments' corrections.
fn adam(moments: vec4u, gradient: vec4f, unbias: vec2f) -> Moved {
  let first = mix(gradient, bitcast<vec4f>(moments & vec4u(0xffff0000u)), BETAS.x);
  let second = mix(gradient * gradient, bitcast<vec4f>(moments << vec4u(16u)), BETAS.y);
  return Moved(bfloat(first) | (bfloat(second) >> vec4u(16u)), -first * unbias.x / (sqrt(second * unbias.y) + EPSILON));
}

// The residuals at a random spot under the Gaussian, or a negative number if something else is seen there.
fn residual_under(gaussian: Gaussian, index: u32) -> vec2f {
  let frame = params.frame;
  let offset = 2.0 * vec3f(uniform_noise(index, params.seed), uniform_noise(~index, params.seed), 0.5) - 1.0;
  let seen = project(frame, gaussian.mean + quat_rotate(gaussian.rotation, 1.2 * offset * gaussian.scale));
  if (!in_view(frame, seen)) { return vec2f(-1.0); }
  let i = u32(seen.y) * frame.size.x + u32(seen.x);
  let depth = pixel_depth(pixels[frame.firstPixel + i]);
  if (depth > 0.0 && seen.z > depth + 2.0 * depth_tolerance(depth, params.depthNoise)) { return vec2f(-1.0); }
  // Splitting cannot mend what is smaller than a pixel.
  let sigma = largest(gaussian.scale) * frame.focal.x / max(seen.z, DETAIL_METRES);
  return residuals[i] * vec2f(max(0.0, sigma * sigma - 0.5), 1.0);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  let v = v_splats[i];
  if (largest(abs(v.color)) + abs(v.opacity) < 0.01 * EPSILON) { return; }
  let index = sources[i];
  let g = gaussians[index];
  let before = training[index];
  let steps = before.steps + 1.0;
  let unbias = vec2f(1.0 / (1.0 + steps / SETTLING_STEPS), 1.0) / (1.0 - pow(BETAS, vec2f(steps)));
  let back = quat_conjugate(g.rotation);
  let size = vec3f(g.scale.xy, max(g.scale.x, g.scale.y));
  let place = adam(before.place, vec4f(quat_rotate(back, v.mean) * size, v.opacity * g.opacity * (1.0 - g.opacity)), unbias);
  let turn = adam(vec4u(before.turn, 0u), 0.5 * quat_multiply(back, v.rotation), unbias);
  let scale = adam(vec4u(before.scale, 0u), vec4f(v.scale * g.scale, 0.0), unbias);
  let color = adam(vec4u(before.color, 0u), vec4f(v.color, 0.0), unbias);

  let moved = place.step * params.placeRate;
  let odds = g.opacity / (1.0 - g.opacity) * exp(moved.w);
  gaussians[index] = Gaussian(
    g.mean + quat_rotate(g.rotation, moved.xyz * size),
    min(odds / (1.0 + odds), 0.995),
    normalize(quat_multiply(g.rotation, vec4f(0.5 * params.turnRate * turn.step.xyz, 1.0))),
    clamp(g.scale * exp(params.scaleRate * scale.step.xyz), vec3f(MIN_SIGMA), vec3f(1.2 * MAX_SIGMA)),
    saturate(g.color + params.colorRate * color.step.xyz),
  );
  let residual = residual_under(g, index);
  let means = mix(residual, vec2f(before.error, before.clearness), select(ERROR_MEMORY, 1.0, residual.x < 0.0));
  training[index] = Training(place.moments, turn.moments.xyz, steps, scale.moments.xyz, means.x, color.moments.xyz, means.y);
}
