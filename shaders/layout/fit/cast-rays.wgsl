// The exact terms. Only the sampled pixels are rendered, each by a ray against the body's own triangles.

// In depth-first order. A branch's `link` is the node after all below it, and a leaf's is its first triangle.
struct Node {
  low: vec3f,
  link: u32,
  high: vec3f,
  triangleCount: u32,
}

struct Hit {
  // From the sample's point, in metres along its ray.
  distance: f32,
  triangle: u32,
}

@group(0) @binding(1) var<storage, read> samples: array<Sample>;
// The first node of each body, and the one after its last.
@group(0) @binding(2) var<storage, read> trees: array<vec2u>;
@group(0) @binding(3) var<storage, read> nodes: array<Node>;
// A corner and two edges.
@group(0) @binding(4) var<storage, read> triangles: array<mat3x3f>;
@group(0) @binding(5) var<storage, read> trials: array<Trial>;
@group(0) @binding(6) var<storage, read_write> results: array<Sums>;

const MISS = 0xffffffffu;
// How far before and behind its measured point a ray looks, in tolerances.
const REACH = 3.0;
// The search for the body's outline: the farthest that it looks and the finest that it resolves, in pixels.
const FARTHEST = 16.0;
const FINEST = 0.6;
// An outline is known to about a pixel, however exact the depth.
const RIM_PIXELS = 2.0;
const RIM_WEIGHT = 0.3;

fn first_hit(tree: vec2u, origin: vec3f, direction: vec3f, reach: f32) -> Hit {
  let inverse = 1.0 / select(direction, vec3f(1e-12), direction == vec3f(0.0));
  var hit = Hit(reach, MISS);
  var index = tree.x;
  while (index < tree.y) {
    let node = nodes[index];
    let a = (node.low - origin) * inverse;
    let b = (node.high - origin) * inverse;
    let enter = min(a, b);
    let leave = max(a, b);
    let crosses = max(max(enter.x, enter.y), max(enter.z, -reach)) <= min(min(leave.x, leave.y), min(leave.z, hit.distance));
    index = select(node.link, index + 1u, crosses || node.triangleCount > 0u);
    for (var i = node.link; crosses && i < node.link + node.triangleCount; i++) {
      // Möller-Trumbore.
      let triangle = triangles[i];
      let p = cross(direction, triangle[2]);
      let q = cross(origin - triangle[0], triangle[1]);
      let determinant = dot(triangle[1], p);
      let uvt = vec3f(dot(origin - triangle[0], p), dot(direction, q), dot(triangle[2], q)) / determinant;
      let isInside = abs(determinant) > 1e-20 && min(uvt.x, uvt.y) >= 0.0 && uvt.x + uvt.y <= 1.0;
      if (isInside && uvt.z > -reach && uvt.z < hit.distance) { hit = Hit(uvt.z, i); }
    }
  }
  return hit;
}

// The ray through a sample, moved so many pixels outward.
fn cast_ray(trial: Trial, sample: Sample, pixels: f32) -> Hit {
  let point = sample.point + pixels * sample.outward;
  let direction = along_body(trial, normalize(point - sample.eye)) / trial.scale;
  return first_hit(trees[trial.body], along_body(trial, point - trial.translation) / trial.scale, direction, REACH * trial.tolerance);
}

fn add_miss(term: u32, share: f32) {
  add_costs(term, vec2f(share * params.termWeights[term]));
}

// The distance from the point to the plane that its ray meets. Noise along the ray leaves that unbiased.
fn add_depth(trial: Trial, sample: Sample) {
  let weight = sample.weight / f32(params.points);
  let hit = cast_ray(trial, sample, 0.0);
  if (hit.triangle == MISS) {
    add_miss(DEPTH, weight);
    return;
  }
  let normal = normalize(cross(triangles[hit.triangle][1], triangles[hit.triangle][2]) / trial.scale);
  let ray = along_body(trial, normalize(sample.point - sample.eye)) * hit.distance;
  let residual = dot(normal, ray);
  add_residual(DEPTH, along_body(trial, sample.point - trial.translation) + ray, normal, residual, vec2f(trial.width, trial.tolerance), weight);
  add_spread(trial, residual, weight);
}

// How far the body's outline lies outside the measured one: doubling steps bracket it, and halving ones close in.
fn add_rim(trial: Trial, sample: Sample) {
  let weight = RIM_WEIGHT * sample.weight / f32(params.rims);
  var covered = -1e9;
  var clear = 1e9;
  var distance = 0.0;
  var pixels = 0.0;
  while (clear - covered > FINEST && abs(pixels) <= FARTHEST) {
    let hit = cast_ray(trial, sample, pixels);
    if (hit.triangle == MISS) {
      clear = pixels;
    } else {
      covered = pixels;
      distance = hit.distance;
    }
    let farther = select(-1.0, 1.0, clear > FARTHEST) * max(1.0, 2.0 * abs(pixels));
    pixels = select(0.5 * (covered + clear), farther, clear - covered > 1e6);
  }
  if (clear - covered > FINEST) {
    add_miss(OUTLINE, weight);
    return;
  }
  let ray = normalize(sample.point - sample.eye);
  let outward = sample.outward - ray * dot(sample.outward, ray);
  let arm = along_body(trial, sample.point + pixels * sample.outward + distance * ray - trial.translation);
  let widths = max(vec2f(trial.width, trial.tolerance), vec2f(RIM_PIXELS * length(outward)));
  add_residual(OUTLINE, arm, along_body(trial, normalize(outward)), pixels * length(outward), widths, weight);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = flat_index(id, groups) / params.blockCount;
  let part = flat_index(id, groups) % params.blockCount;
  if (index >= params.trialCount) { return; }
  let trial = trials[index];
  let first = trial.body * (POINTS + RIMS);
  for (var i = part; i < params.points; i += params.blockCount) {
    if (samples[first + i].weight > 0.0) { add_depth(trial, samples[first + i]); }
  }
  for (var i = part; i < params.rims; i += params.blockCount) {
    if (samples[first + POINTS + i].weight > 0.0) { add_rim(trial, samples[first + POINTS + i]); }
  }
  results[index * params.blockStride + params.firstBlock + part] = sums;
}
