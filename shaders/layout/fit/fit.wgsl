// What the fit's passes share. A body's own frame is about its centre, along its natural axes, in its RMS radius.

// A measured pixel of an object, or a place on its outline.
struct Sample {
  point: vec3f,
  color: u32,
  eye: vec3f,
  // 0 where none was found.
  weight: f32,
  // On the outline: one pixel outward, in the scene.
  outward: vec3f,
  // Elsewhere: how far the depth is from the mean of its neighbours', or -1.
  roughness: f32,
}

// A point of a body's surface, in its own frame.
struct Surfel {
  point: vec3f,
  color: u32,
  normal: vec3f,
}

// A placement to try: a point x of the body goes to rotation * (scale * x) + translation.
struct Trial {
  rotation: vec4f,
  translation: vec3f,
  body: u32,
  scale: vec3f,
  // In metres. A residual of this size costs half of what an outlier does.
  width: f32,
  // A second width, which only scores: it is fixed, so its costs compare between passes.
  tolerance: f32,
}

// Gauss-Newton's normal equations for a shift, a turn and three log scales, all along the body's axes.
struct Sums {
  // The blocks of the upper triangle of JtWJ, row by row.
  blocks: array<mat3x3f, 6>,
  gradient: mat3x3f,
  // The cost at the width, the cost at the tolerance, the difference in colour, and the weight within tolerance.
  costs: vec4f,
  // Of the measured points alone: their weight, and their weighted squares.
  spread: vec4f,
  // The cost at the tolerance, by term.
  terms: vec4f,
}

struct Pass {
  trialCount: u32,
  // Threads a trial, each with its own sums, from `firstBlock` of `blockStride`.
  blockCount: u32,
  firstBlock: u32,
  blockStride: u32,
  // How many of a body's points, rims and surfels to take.
  points: u32,
  rims: u32,
  probes: u32,
  // 0 leaves the points to the rays, and takes only their colours.
  pointWeight: f32,
  termWeights: vec4f,
}

const DEPTH = 0u;
const OUTLINE = 1u;
const EMPTY_SPACE = 2u;

@group(0) @binding(0) var<uniform> params: Pass;

var<private> sums: Sums;

// Geman-McClure.
fn robust_cost(residual: f32, width: f32) -> f32 {
  return residual * residual / (residual * residual + width * width);
}

fn outer(a: vec3f, b: vec3f) -> mat3x3f {
  return mat3x3f(a * b.x, a * b.y, a * b.z);
}

// At the width and at the tolerance.
fn add_costs(term: u32, costs: vec2f) {
  sums.costs += vec4f(costs, 0.0, 0.0);
  sums.terms[term] += costs.y;
}

// A residual that grows as the body's point `arm` moves along `normal`. Both are in metres, along the body's axes.
fn add_residual(term: u32, arm: vec3f, normal: vec3f, residual: f32, widths: vec2f, share: f32) {
  let weight = share * params.termWeights[term];
  let cost = robust_cost(residual, widths.x);
  let w = weight * (1.0 - cost) * (1.0 - cost) / (widths.x * widths.x);
  let turn = cross(arm, normal);
  let grow = arm * normal;
  sums.blocks[0] += outer(w * normal, normal);
  sums.blocks[1] += outer(w * normal, turn);
  sums.blocks[2] += outer(w * normal, grow);
  sums.blocks[3] += outer(w * turn, turn);
  sums.blocks[4] += outer(w * turn, grow);
  sums.blocks[5] += outer(w * grow, grow);
  sums.gradient += mat3x3f(normal, turn, grow) * (w * residual);
  add_costs(term, weight * vec2f(cost, robust_cost(residual, widths.y)));
}

fn add_spread(trial: Trial, residual: f32, weight: f32) {
  let inlier = 1.0 - robust_cost(residual, trial.width);
  sums.spread += weight * inlier * inlier * vec4f(1.0, residual * residual, 0.0, 0.0);
  sums.costs.w += select(0.0, weight, abs(residual) < trial.tolerance);
}

fn along_body(trial: Trial, direction: vec3f) -> vec3f {
  return quat_rotate(quat_conjugate(trial.rotation), direction);
}
