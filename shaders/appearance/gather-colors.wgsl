@group(0) @binding(3) var<uniform> batch: Batch;
@group(0) @binding(4) var<storage, read> pixels: array<u32>;
@group(0) @binding(5) var<storage, read> photos: array<u32>;
@group(0) @binding(6) var<storage, read> qualities: array<u32>;
// Weighted sRGB, and the weight.
@group(0) @binding(7) var<storage, read_write> sums: array<vec4f>;

// Colour at an edge is partly the background's.
const EDGE_WEIGHT = 0.002;
// A frame's weight fades over this share of its width at its border, so that the border leaves no seam.
const BORDER = 0.06;

fn bilinear_color(frame: Frame, at: vec2f) -> vec3f {
  let size = frame.size * atlas.photoScale;
  let inner = clamp(at * f32(atlas.photoScale) - 0.5, vec2f(0.0), vec2f(size) - 1.001);
  let i = photo_index(frame, atlas.photoScale, vec2u(inner));
  let share = fract(inner);
  let above = mix(unpack4x8unorm(photos[i]), unpack4x8unorm(photos[i + 1u]), share.x);
  let below = mix(unpack4x8unorm(photos[i + size.x]), unpack4x8unorm(photos[i + size.x + 1u]), share.x);
  return mix(above, below, share.y).rgb;
}

// The room must not keep the outlines of what stood in it.
fn is_beside_an_object(frame: Frame, at: vec2f) -> bool {
  var ids = 0u;
  for (var side = 0; side < 4; side++) {
    let offset = 2.0 * vec2f(direction_of(side));
    ids |= pixel_id(pixels[pixel_index(frame, vec2u(clamp(at + offset, vec2f(0.0), vec2f(frame.size - 1u))))]);
  }
  return ids != 0u;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= atlas.size)) { return; }
  let i = texel_index(id.xy);
  let normal = unpack4x8snorm(surfelNormals[i]);
  if (normal.w == 0.0) { return; }
  let point = surfels[i].position;
  var sum = sums[i];
  for (var f = 0u; f < batch.count; f++) {
    let frame = batch.frames[f];
    let sight = sight_of(frame, point, normal.xyz, atlas.id, atlas.band);
    if (!sight.measured) { continue; }
    let clear = unpack4x8unorm(qualities[sight.pixel]).z;
    if (atlas.id == 0u && clear == 0.0 && is_beside_an_object(frame, sight.projected.xy)) { continue; }
    // Pixels for each unit of surface, cubed so that the sharpest few frames are not blurred by the rest.
    let density = sight.facing * frame.focal.x * frame.focal.y / (1e5 * sight.projected.z * sight.projected.z);
    let margins = min(sight.projected.xy, vec2f(frame.size) - sight.projected.xy);
    let fade = clamp(min(margins.x, margins.y) / (BORDER * f32(frame.size.x)), 0.01, 1.0);
    let weight = atlas.trust * pow(density, 3.0) * fade * fade * mix(EDGE_WEIGHT, 1.0, clear);
    if (weight > 0.01 * sum.a) { sum += vec4f(bilinear_color(frame, sight.projected.xy), 1.0) * weight; }
  }
  sums[i] = sum;
}
