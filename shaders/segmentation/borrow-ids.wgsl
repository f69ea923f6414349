// Gives each pixel of one frame the id that the first of some other frames has at the same point.
struct Params {
  frame: u32,
  lenderCount: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> lenders: array<u32>;
@group(0) @binding(4) var<storage, read> ownFrames: array<Frame>;
@group(0) @binding(5) var<storage, read_write> ownPixels: array<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = ownFrames[params.frame];
  if (any(id.xy >= frame.size)) { return; }
  let own = pixel_index(frame, id.xy);
  let depth = pixel_depth(ownPixels[own]);
  var lent = NOT_SEEN;
  for (var i = 0u; i < params.lenderCount && lent == NOT_SEEN && depth > 0.0; i++) {
    lent = pixel_showing(frames[lenders[i]], world_point(frame, id.xy, depth));
  }
  ownPixels[own] = pack_pixel(depth, 0u);
  if (lent != NOT_SEEN) { ownPixels[own] = pack_pixel(depth, pixel_id(pixels[lent])); }
}
