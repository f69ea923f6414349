// A step of Adam for each Gaussian that the frame showed. Each keeps its own count of steps, and moves along its
// own axes in units of its own size, so one set of rates suits a wall and a wire.
struct Params {
  frame: Frame,
  count: u32,
  seed: u32,
  depthNoise: f32,
  pace: f32,
  // As in a Regime.
  slideRate: f32,
  liftRate: f32,
  tiltRate: f32,
  pull: f32,
  carve: f32,
  blindShare: f32,
  resolvedPixels: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> sources: array<u32>;
@group(0) @binding(2) var<storage, read> v_splats: array<Gaussian>;
@group(0) @binding(3) var<storage, read> pixels: array<u32>;
@group(0) @binding(4) var<storage, read> residuals: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> gaussians: array<Gaussian>;
@group(0) @binding(6) var<storage, read_write> training: array<Training>;

// For the opacity's logit, the turn about the normal, the scales' logarithms, and the colour.
const OPACITY_RATE = 0.2;
const SPIN_RATE = 0.04;
const SCALE_RATE = 0.08;
const COLOR_RATE = 0.03;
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

// `unbias` holds both moments' corrections. The first also scales the step.
fn adam(moments: vec4u, gradient: vec4f, unbias: vec2f) -> Moved {
  let first = mix(gradient, bitcast<vec4f>(moments & vec4u(0xffff0000u)), BETAS.x);
  let second = mix(gradient * gradient, bitcast<vec4f>(moments << vec4u(16u)), BETAS.y);
  return Moved(bfloat(first) | (bfloat(second) >> vec4u(16u)), -first * unbias.x / (sqrt(second * unbias.y) + EPSILON));
}

// How the frame's depth bears on a Gaussian.
struct Sighting {
  // From 0 to 1: how surely the frame shows its own surface, from the front.
  shown: f32,
  // From its centre to that surface, along its normal.
  offset: f32,
  // Whether the frame sees past its centre.
  floats: bool,
  // The residuals at a random spot under it.
  residual: vec2f,
}

fn pixel_near(at: vec2f) -> u32 {
  let xy = vec2u(clamp(at, vec2f(0.0), vec2f(params.frame.size - 1u)));
  return xy.y * params.frame.size.x + xy.x;
}

fn depth_near(at: vec2f) -> f32 {
  return pixel_depth(pixels[params.frame.firstPixel + pixel_near(at)]);
}

fn sight(gaussian: Gaussian, index: u32) -> Sighting {
  let frame = params.frame;
  let seen = project(frame, gaussian.mean);
  if (!in_view(frame, seen)) { return Sighting(); }
  let normal = quat_rotate(gaussian.rotation, vec3f(0.0, 0.0, 1.0));
  let facing = smoothstep(0.05, 0.35, dot(normal, normalize(frame.worldFromCamera[3].xyz - gaussian.mean)));
  let around = vec4f(depth_near(seen.xy - 0.5), depth_near(seen.xy + vec2f(0.5, -0.5)), depth_near(seen.xy + vec2f(-0.5, 0.5)), depth_near(seen.xy + 0.5));
  let tolerance = depth_tolerance(seen.z, params.depthNoise);
  let depth = depth_near(seen.xy);
  let offset = dot(normal, unproject(frame, floor(seen.xy) + 0.5, depth) - gaussian.mean);
  let matches = abs(offset) < tolerance && abs(depth - seen.z) < 3.0 * tolerance;

  let spot = 2.0 * vec3f(uniform_noise(index, params.seed), uniform_noise(~index, params.seed), 0.5) - 1.0;
  let under = project(frame, gaussian.mean + quat_rotate(gaussian.rotation, 1.2 * spot * gaussian.scale));
  // Splitting cannot mend what is smaller than a pixel.
  let sigma = largest(gaussian.scale) * frame.focal.x / max(seen.z, DETAIL_METRES);
  let residual = residuals[pixel_near(under.xy)] * vec2f(max(0.0, sigma * sigma - 1.0), 1.0);
  let shown = select(facing * f32(matches), 1.0, depth == 0.0);
  return Sighting(shown, select(0.0, offset, matches), all(around > vec4f(seen.z + tolerance)), residual);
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
  // A Gaussian under a pixel is drawn larger than it is. Making up for that would leave gaps in every nearer view.
  let pixelsAcross = sqrt(g.scale.x * g.scale.y) * params.frame.focal.x / project(params.frame, g.mean).z;
  let resolved = min(1.0, pixelsAcross * pixelsAcross / (params.resolvedPixels * params.resolvedPixels));
  let unbias = vec2f(params.pace * resolved / (1.0 + steps / SETTLING_STEPS), 1.0) / (1.0 - pow(BETAS, vec2f(steps)));
  let back = quat_conjugate(g.rotation);
  let size = vec3f(g.scale.xy, max(g.scale.x, g.scale.y));
  let place = adam(before.place, vec4f(quat_rotate(back, v.mean) * size, v.opacity * g.opacity * (1.0 - g.opacity)), unbias);
  let turn = adam(vec4u(before.turn, 0u), 0.5 * quat_multiply(back, v.rotation), unbias);
  let scale = adam(vec4u(before.scale, 0u), vec4f(v.scale * g.scale, 0.0), unbias);
  let color = adam(vec4u(before.color, 0u), vec4f(v.color, 0.0), unbias);

  let sighting = sight(g, index);
  let moved = place.step * vec4f(params.slideRate, params.slideRate, params.liftRate, OPACITY_RATE);
  let odds = g.opacity / (1.0 - g.opacity) * exp(moved.w - params.carve * f32(sighting.floats));
  let sigma = clamp(g.scale.xy * exp(SCALE_RATE * scale.step.xy), vec2f(MIN_SIGMA), vec2f(1.2 * MAX_SIGMA));
  gaussians[index] = Gaussian(
    g.mean + quat_rotate(g.rotation, moved.xyz * size + vec3f(0.0, 0.0, params.pull * sighting.shown * sighting.offset)),
    min(odds / (1.0 + odds), 0.995),
    normalize(quat_multiply(g.rotation, vec4f(0.5 * turn.step.xyz * vec3f(params.tiltRate, params.tiltRate, SPIN_RATE), 1.0))),
    vec3f(sigma, THICKNESS * min(sigma.x, sigma.y)),
    saturate(g.color + COLOR_RATE * max(sighting.shown, params.blindShare) * color.step.xyz),
  );
  let means = mix(vec2f(before.error, before.clearness), sighting.residual, (1.0 - ERROR_MEMORY) * sighting.shown);
  training[index] = Training(place.moments, turn.moments.xyz, steps, scale.moments.xyz, means.x, color.moments.xyz, means.y);
}
