struct Params {
  grid: Grid,
  field: Grid,
  id: u32,
  // Metres: the depth's noise, and how far from a measured surface its distance is believed.
  noise: f32,
  band: f32,
  // The slab of bricks along z that this dispatch covers.
  firstLayer: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> qualities: array<u32>;
@group(0) @binding(4) var<storage, read> fieldDistances: array<f32>;
@group(0) @binding(5) var<storage, read> planes: array<vec4f>;
// A bit for each brick that holds a measured point.
@group(0) @binding(6) var<storage, read> measuredBricks: array<u32>;
// In bands, negative inside.
@group(0) @binding(7) var<storage, read_write> distances: array<f32>;

const BRICK = 4u;
// The generated shape's say, where a good measurement has 1. It decides only where they are silent.
const GENERATED_WEIGHT = 0.12;
// Behind another surface there is another thing, but masks are too rough to be sure of it.
const OCCUPIED_WEIGHT = 0.15;

fn near_measured_point(voxel: vec3u) -> bool {
  let bricks = params.grid.size / BRICK;
  var near = false;
  for (var corner = 0u; corner < 8u; corner++) {
    let reach = (vec3i(corner_offset(corner)) * 2 - 1) * i32(BRICK / 2u);
    let brick = clamped_index(bricks, (vec3i(voxel) + reach) / i32(BRICK));
    near |= extractBits(measuredBricks[brick / 32u], brick % 32u, 1u) == 1u;
  }
  return near;
}

// One frame's weighted distance, and its weight. Missing depth says nothing.
fn observe(frame: Frame, point: vec3f) -> vec2f {
  let seen = project(frame, point);
  if (!in_view(frame, seen)) { return vec2f(0.0); }
  let i = pixel_index(frame, vec2u(seen.xy));
  let pixel = pixels[i];
  let quality = unpack4x8unorm(qualities[i]);
  let alongRay = (pixel_depth(pixel) - seen.z) * length(camera_point(frame, seen.xy, 1.0));
  // Along the normal, except that a grazing ray may not claim much of what lies behind an edge.
  let distance = select(min(alongRay * quality.x, alongRay * 0.4 + params.band * 0.3), alongRay * quality.x, alongRay > 0.0);
  // Even within the noise, so that the surface is not biased, and then falling to nothing.
  let behind = saturate((distance + params.band) / (params.band - params.noise));
  if (pixel_id(pixel) != params.id) {
    return vec2f(quality.y * select(OCCUPIED_WEIGHT * behind, 1.0, distance > params.band));
  }
  let weight = quality.y * behind * behind * select(quality.x, 1.0, distance > params.band);
  return vec2f(min(distance / params.band, 1.0), 1.0) * weight;
}

@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let voxel = id + vec3u(0u, 0u, params.firstLayer);
  if (any(voxel >= params.grid.size)) { return; }
  let point = voxel_centre(params.grid, voxel);
  var distance = field_distance(params.field, point);
  if (distance < 0.6 || near_measured_point(voxel)) {
    var sum = vec2f(distance, 1.0) * GENERATED_WEIGHT;
    for (var i = 0u; i < arrayLength(&frames); i++) { sum += observe(frames[i], point); }
    distance = sum.x / sum.y;
  }
  for (var i = 0u; i < arrayLength(&planes); i++) { distance = max(distance, -dot(planes[i], vec4f(point, 1.0)) / params.band); }
  distances[voxel_index(params.grid.size, voxel)] = min(distance, 1.0);
}
