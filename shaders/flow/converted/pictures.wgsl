// Resamples a square of a photo, which is a window of it with padding, to the size that the embedders take.
struct Params {
  // Of `points`. All else is in the photo's pixels.
  size: vec2i,
  photoScale: i32,
  firstColor: u32,
  low: vec2i,
  high: vec2i,
  corner: vec2i,
  side: i32,
  // side / PICTURE, rounded by the host: division here need not round as upstream's does.
  step: f32,
  // TRELLIS's way: the background is black, and the filter is Lanczos's.
  isCutOut: u32,
  isPaddingValid: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> colors: array<u32>;
// The fourth number is 1 for a valid point, plus 2 for the object's.
@group(0) @binding(2) var<storage, read> points: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> picture: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> pointMap: array<vec4f>;

const PICTURE = 518u;
const PI = 3.14159265;

fn within(at: vec2i, low: vec2i, high: vec2i) -> bool {
  return all(at >= low) && all(at < high);
}

fn in_photo(at: vec2i) -> bool {
  return within(at, max(params.low, vec2i(0)), min(params.high, params.size * params.photoScale));
}

// Beyond the photo upstream fills in zeros, which count as a valid point.
fn point_at(at: vec2i) -> vec4f {
  if (!in_photo(at)) { return vec4f(vec3f(0.0), f32(params.isPaddingValid == 1u || within(at, params.low, params.high))); }
  let xy = at / params.photoScale;
  return points[xy.y * params.size.x + xy.x];
}

fn color_at(at: vec2i) -> vec3f {
  if (!in_photo(at) || (params.isCutOut == 1u && point_at(at).w < 2.0)) { return vec3f(0.0); }
  return unpack4x8unorm(colors[params.firstColor + u32(at.y * params.size.x * params.photoScale + at.x)]).rgb;
}

fn tap_weight(x: f32) -> f32 {
  if (params.isCutOut == 0u) { return max(1.0 - abs(x), 0.0); }
  if (abs(x) < 1e-4) { return 1.0; }
  return select(0.0, 3.0 * sin(PI * x) * sin(PI * x / 3.0) / (PI * PI * x * x), abs(x) < 3.0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= vec2u(PICTURE))) { return; }
  // When shrinking, the filter widens, against aliasing.
  let width = max(params.step, 1.0);
  let reach = width * select(1.0, 3.0, params.isCutOut == 1u);
  let centre = (vec2f(id.xy) + 0.5) * params.step;
  let first = max(vec2i(centre - reach + 0.5), vec2i(0));
  let end = min(vec2i(centre + reach + 0.5), vec2i(params.side));
  var sum = vec4f(0.0);
  for (var y = first.y; y < end.y; y++) {
    let rowWeight = tap_weight((f32(y) + 0.5 - centre.y) / width);
    for (var x = first.x; x < end.x; x++) {
      sum += vec4f(color_at(params.corner + vec2i(x, y)), 1.0) * rowWeight * tap_weight((f32(x) + 0.5 - centre.x) / width);
    }
  }
  let nearest = point_at(params.corner + min(vec2i(vec2f(id.xy) * params.step), vec2i(params.side - 1)));
  let flags = u32(nearest.w);
  picture[id.y * PICTURE + id.x] = vec4f(saturate(sum.rgb / sum.a), f32(flags >> 1u));
  pointMap[id.y * PICTURE + id.x] = vec4f(nearest.xyz, f32(flags & 1u));
}
