// Masks as runs of one id along a row: the first pixel's index in its frame, and the length above the id.
struct Params {
  frame: u32,
  runCount: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;
// For each frame, where its next run goes.
@group(0) @binding(3) var<storage, read_write> cursors: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> runs: array<vec2u>;

// With no room for runs, it only counts them.
@compute @workgroup_size(64, 1)
fn encode(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.y];
  if (id.x >= frame.size.y) { return; }
  let row = id.x * frame.size.x;
  var length = 0u;
  for (var x = 0u; x < frame.size.x; x++) {
    let object = pixel_id(pixels[frame.firstPixel + row + x]);
    if (object == 0u) { continue; }
    length++;
    if (x + 1u < frame.size.x && pixel_id(pixels[frame.firstPixel + row + x + 1u]) == object) { continue; }
    let run = atomicAdd(&cursors[id.y], 1u);
    if (run < params.runCount) { runs[run] = vec2u(row + x + 1u - length, (length << 16u) | object); }
    length = 0u;
  }
}

@compute @workgroup_size(64)
fn decode(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.runCount) { return; }
  let first = frames[params.frame].firstPixel + runs[id.x].x;
  for (var i = first; i < first + (runs[id.x].y >> 16u); i++) {
    pixels[i] = pack_pixel(pixel_depth(pixels[i]), runs[id.x].y & 0xffffu);
  }
}
