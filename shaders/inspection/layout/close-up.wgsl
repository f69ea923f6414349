struct Params {
  frame: Frame,
  // Left, top, width and height, in the frame's pixels.
  rectangle: vec4f,
  size: vec2u,
  // Of the photo, over the frame.
  scale: u32,
  id: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> photos: array<u32>;
@group(0) @binding(3) var<storage, read_write> picture: array<u32>;

const DIMMED = 0.4;

fn color_at(position: vec2f) -> vec3f {
  let xy = min(vec2u(max(position, vec2f(0.0))), params.frame.size * params.scale - 1u);
  let isOwn = pixel_id(pixels[pixel_index(params.frame, xy / params.scale)]) == params.id;
  return unpack4x8unorm(photos[photo_index(params.frame, params.scale, xy)]).rgb * select(DIMMED, 1.0, isOwn);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= params.size)) { return; }
  let share = (vec2f(id.xy) + 0.5) / vec2f(params.size);
  let at = (params.rectangle.xy + share * params.rectangle.zw) * f32(params.scale) - 0.5;
  let blend = fract(at);
  let top = mix(color_at(at), color_at(at + vec2f(1.0, 0.0)), blend.x);
  let bottom = mix(color_at(at + vec2f(0.0, 1.0)), color_at(at + 1.0), blend.x);
  picture[id.y * params.size.x + id.x] = pack4x8unorm(vec4f(mix(top, bottom, blend.y), 1.0));
}
