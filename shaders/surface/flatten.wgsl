// Averages each voxel near the surface with those along one axis, for as far as the distances stay on a line.
// Flat faces and straight legs lose their ripples, and nothing is averaged across an edge.
struct Params {
  size: vec3u,
  axis: u32,
  // In bands: what noise can explain.
  ripple: f32,
  voxel: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> before: array<f32>;
@group(0) @binding(2) var<storage, read_write> after: array<f32>;

const REACH = 6u;
// An axis that meets the surface more steeply than this runs through it, not along it.
const MAX_SLOPE = 0.35;
// A shorter run may be the width of a thin part.
const MIN_RUN = 3.0;

@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = voxel_index(params.size, id);
  let own = before[index];
  let stride = voxel_index(params.size, corner_offset(1u << params.axis));
  let at = id[params.axis];
  let reach = select(0u, min(REACH, min(at, params.size[params.axis] - 1u - at)), abs(own) < 0.9);
  var sum = vec2f(own, 1.0);
  var weight = 1.0;
  for (var k = 1u; k <= reach && weight > 0.05; k++) {
    let pair = vec2f(before[index - k * stride], before[index + k * stride]);
    let middle = (pair.x + pair.y) / 2.0;
    let bend = (middle - sum.x / sum.y) / params.ripple;
    let isAlong = abs(pair.x - pair.y) < 2.0 * (params.ripple + MAX_SLOPE * params.voxel * f32(k));
    weight *= saturate(2.0 - bend * bend) * f32(isAlong && all(abs(pair) < vec2f(0.9)));
    sum += vec2f(middle, 1.0) * 2.0 * weight;
  }
  after[index] = mix(own, sum.x / sum.y, saturate((sum.y - 1.0) / 2.0 - MIN_RUN));
}
