// Gives each pixel with no depth that of the measured ones around it, the further ones counting for more:
// what a sensor misses is mostly background.
@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> guessed: array<u32>;

const DIRECTIONS = 12;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  guessed[i] = pixels[i];
  if (pixel_depth(pixels[i]) > 0.0) { return; }
  var sums = vec2f(0.0);
  for (var k = 0; k < DIRECTIONS; k++) {
    let angle = 6.2831853 * f32(k) / f32(DIRECTIONS);
    for (var away = 1.0; away < f32(frame.size.x); away = away * 1.15 + 1.0) {
      let at = vec2f(id.xy) + 0.5 + away * vec2f(cos(angle), sin(angle));
      if (!in_view(frame, vec3f(at, 1.0))) { break; }
      let depth = pixel_depth(pixels[pixel_index(frame, vec2u(at))]);
      if (depth == 0.0) { continue; }
      sums += vec2f(depth, 1.0) * pow(depth, 3.0) / away;
      break;
    }
  }
  guessed[i] = pack_pixel(sums.x / max(sums.y, 1e-9), 0u);
}
