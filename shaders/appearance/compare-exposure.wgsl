struct Params {
  points: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
@group(0) @binding(4) var<storage, read> points: array<f32>;
// By frame, then by point: its colour there, or 0 where the frame does not see it.
@group(0) @binding(5) var<storage, read_write> seenAs: array<u32>;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.points) { return; }
  let frame = frames[id.y];
  let seen = project(frame, vec3f(points[id.x * 3u], points[id.x * 3u + 1u], points[id.x * 3u + 2u]));
  if (!in_view(frame, seen)) { return; }
  let i = pixel_index(frame, vec2u(seen.xy));
  if (abs(pixel_depth(pixels[i]) - seen.z) < 0.015 * seen.z) { seenAs[id.y * params.points + id.x] = colors[i]; }
}
