// The signed distance from each pixel of a crop to its mask, in the crop's pixels: negative inside.
@group(0) @binding(1) var<storage, read> crops: array<Crop>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> objectOfId: array<u32>;
// For each pixel, the bounds of the mask in the stride-wide block that it starts, in strides. A chair's
// leg that falls between two pixels is still found. They are inverted where the block has none.
@group(0) @binding(4) var<storage, read_write> blocks: array<u32>;
@group(0) @binding(5) var<storage, read_write> distances: array<f32>;
@group(0) @binding(6) var<storage, read_write> maskAreas: array<atomic<u32>>;

// Distances stop here.
const REACH = 5;

fn in_mask(crop: Crop, source: u32) -> bool {
  let object = objectOfId[pixel_id(pixels[source])];
  return object == crop.object || (crop.object == EVERY_OBJECT && object != NO_OBJECT);
}

@compute @workgroup_size(8, 8)
fn bound(@builtin(global_invocation_id) id: vec3u) {
  let crop = crops[id.z];
  if (any(id.xy >= crop.size)) { return; }
  let corner = crop_source(crop, id.xy);
  // The last blocks may reach past the frame.
  let extent = select(vec2u(crop.stride), vec2u(1u), id.xy + 1u == crop.size);
  var bounds = vec4f(1.0, 1.0, 0.0, 0.0);
  for (var y = 0u; y < extent.y; y++) {
    for (var x = 0u; x < extent.x; x++) {
      let at = vec2f(vec2u(x, y)) / f32(crop.stride);
      if (in_mask(crop, corner + y * crop.frameWidth + x)) { bounds = vec4f(min(bounds.xy, at), max(bounds.zw, at)); }
    }
  }
  blocks[crop.firstTarget + id.y * crop.size.x + id.x] = pack4x8unorm(bounds);
}

@compute @workgroup_size(8, 8)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  let crop = crops[id.z];
  if (any(id.xy >= crop.size)) { return; }
  let inside = in_mask(crop, crop_source(crop, id.xy));
  let low = vec2u(max(vec2i(id.xy) - REACH, vec2i(0)));
  let high = min(id.xy + REACH + 1u, crop.size);
  var nearest = f32(REACH * REACH);
  for (var y = low.y; y < high.y; y++) {
    for (var x = low.x; x < high.x; x++) {
      let bounds = unpack4x8unorm(blocks[crop.firstTarget + y * crop.size.x + x]);
      let offset = vec2f(id.xy) - vec2f(vec2u(x, y));
      let gap = select(offset - clamp(offset, bounds.xy, bounds.zw), offset, inside);
      let empty = bounds.x > bounds.z;
      if (empty == inside) { nearest = min(nearest, dot(gap, gap)); }
    }
  }
  distances[crop.firstTarget + id.y * crop.size.x + id.x] = select(1.0, -1.0, inside) * sqrt(nearest);
  if (inside) { atomicAdd(&maskAreas[id.z], 1u); }
}
