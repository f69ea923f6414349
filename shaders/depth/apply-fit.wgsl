// The fields of a FrameFit.
struct Params {
  frame: u32,
  power: f32,
  size: vec2u,
  span: vec2f,
  line: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;
// As bits, since a shader need not honour NaN.
@group(0) @binding(3) var<storage, read> prediction: array<u32>;
@group(0) @binding(4) var<storage, read> grid: array<f32>;

const GRID = vec3u(17u, 17u, 9u);
const EXPONENT_BITS = 0x7f800000u;

fn correction_at(place: vec3f) -> f32 {
  let along = saturate(place) * vec3f(GRID - 1u);
  let low = min(vec3u(along), GRID - 2u);
  var value = 0.0;
  for (var corner = 0u; corner < 8u; corner++) {
    let node = low + ((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let shares = 1.0 - abs(along - vec3f(node));
    value += grid[(node.z * GRID.y + node.y) * GRID.x + node.x] * shares.x * shares.y * shares.z;
  }
  return value;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.frame];
  if (any(id.xy >= frame.size)) { return; }
  let uv = (vec2f(id.xy) + 0.5) / vec2f(frame.size);
  // The nearest value, since a blend across an edge would float in the air.
  let xy = vec2u(uv * vec2f(params.size));
  let bits = prediction[xy.y * params.size.x + xy.x];
  if ((bits & EXPONENT_BITS) == EXPONENT_BITS) { return; }
  let level = (bitcast<f32>(bits) - params.span.x) / (params.span.y - params.span.x);
  let value = params.line.x * level + params.line.y;
  if (value < 1e-3) { return; }
  let i = pixel_index(frame, id.xy);
  pixels[i] = pack_pixel(pow(value, params.power) * exp(correction_at(vec3f(uv, level))), pixel_id(pixels[i]));
}
