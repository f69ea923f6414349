// Counts the frames that see well past each point.
@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> points: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> counts: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&points)) { return; }
  for (var f = 0u; f < arrayLength(&frames); f++) {
    let seen = project(frames[f], points[id.x].xyz);
    if (!in_view(frames[f], seen)) { continue; }
    counts[id.x] += u32(pixel_depth(pixels[pixel_index(frames[f], vec2u(seen.xy))]) > 1.05 * seen.z);
  }
}
