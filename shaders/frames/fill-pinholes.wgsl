@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;

const LINES = array(vec2i(1, 0), vec2i(0, 1), vec2i(1, 1), vec2i(1, -1));
// Two depths that differ by more than this share are of two surfaces.
const SAME_SURFACE = 0.02;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy == vec2u(0u)) || any(id.xy + 1u >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  if (pixel_depth(before[i]) > 0.0) { return; }
  var sum = vec2f(0.0);
  for (var line = 0; line < 4; line++) {
    let a = pixel_depth(before[pixel_index(frame, vec2u(vec2i(id.xy) + LINES[line]))]);
    let b = pixel_depth(before[pixel_index(frame, vec2u(vec2i(id.xy) - LINES[line]))]);
    if (abs(a - b) < SAME_SURFACE * min(a, b)) { sum += vec2f(a + b, 2.0); }
  }
  if (sum.y > 0.0) { pixels[i] = pack_pixel(sum.x / sum.y, pixel_id(before[i])); }
}
