// Gives an id to the selected pixels of one frame, and to the same points in every other.
struct Params {
  frame: u32,
  id: u32,
  // Only pixels of this id change, unless it is above every id.
  onlyId: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> selection: array<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let own = pixel_index(frame, id.xy);
  let depth = pixel_depth(pixels[own]);
  if (params.onlyId <= 0xffffu && pixel_id(pixels[own]) != params.onlyId) { return; }
  let source = frames[params.frame];
  var shown = own;
  if (id.z != params.frame) {
    if (depth == 0.0) { return; }
    // It reads only the depth, which stays as it is.
    shown = pixel_showing(source, world_point(frame, id.xy, depth));
  }
  if (shown != NOT_SEEN && selection[shown - source.firstPixel] != 0u) { pixels[own] = pack_pixel(depth, params.id); }
}
