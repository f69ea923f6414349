// SAM 2's input and output. The picture is stretched to a square.
struct Params {
  // Of the picture that is read, or of the selection that is written.
  size: vec2u,
  // Of the model's square.
  side: u32,
  // Where the picture or the mask starts in its buffer.
  first: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> photos: array<u32>;
@group(0) @binding(2) var<storage, read_write> planes: array<f32>;
@group(0) @binding(3) var<storage, read> logits: array<f32>;
@group(0) @binding(4) var<storage, read_write> selection: array<u32>;

// ImageNet's.
const MEAN = vec3f(0.485, 0.456, 0.406);
const DEVIATION = vec3f(0.229, 0.224, 0.225);

struct Tap {
  index: u32,
  weight: f32,
}

// One of the four pixels, in an image of size `inside`, that blend to pixel `xy` of the same image at size `outside`.
fn bilinear_tap(corner: u32, xy: vec2u, outside: vec2u, inside: vec2u) -> Tap {
  let place = max((vec2f(xy) + 0.5) * vec2f(inside) / vec2f(outside) - 0.5, vec2f(0.0));
  let offset = vec2u(corner & 1u, corner >> 1u);
  let at = min(vec2u(place) + offset, inside - 1u);
  let weights = mix(1.0 - fract(place), fract(place), vec2f(offset));
  return Tap(params.first + at.y * inside.x + at.x, weights.x * weights.y);
}

@compute @workgroup_size(8, 8)
fn prepare(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= vec2u(params.side))) { return; }
  var color = vec3f(0.0);
  for (var corner = 0u; corner < 4u; corner++) {
    let tap = bilinear_tap(corner, id.xy, vec2u(params.side), params.size);
    color += tap.weight * unpack4x8unorm(photos[tap.index]).rgb;
  }
  color = (color - MEAN) / DEVIATION;
  for (var c = 0u; c < 3u; c++) { planes[(c * params.side + id.y) * params.side + id.x] = color[c]; }
}

@compute @workgroup_size(8, 8)
fn threshold(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= params.size)) { return; }
  var logit = 0.0;
  for (var corner = 0u; corner < 4u; corner++) {
    let tap = bilinear_tap(corner, id.xy, params.size, vec2u(params.side));
    logit += tap.weight * logits[tap.index];
  }
  selection[id.y * params.size.x + id.x] = u32(logit > 0.0);
}
