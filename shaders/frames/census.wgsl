@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
// By id: its pixels, and those of them that have depth.
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

// A thread walks a row, so that a run of one id costs one atomic.
@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.y];
  if (id.x >= frame.size.y) { return; }
  let row = pixel_index(frame, vec2u(0u, id.x));
  var run = vec2u(0u);
  for (var x = 0u; x < frame.size.x; x++) {
    let pixel = pixels[row + x];
    let object = pixel_id(pixel);
    if (object == 0u) { continue; }
    run += vec2u(1u, u32(pixel_depth(pixel) > 0.0));
    if (x + 1u == frame.size.x || pixel_id(pixels[row + x + 1u]) != object) {
      atomicAdd(&counts[object * 2u], run.x);
      atomicAdd(&counts[object * 2u + 1u], run.y);
      run = vec2u(0u);
    }
  }
}
