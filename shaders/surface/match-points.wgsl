struct Params {
  id: u32,
  points: u32,
  // Metres within which a point is on a measured surface.
  tolerance: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> qualities: array<u32>;
@group(0) @binding(4) var<storage, read> witnesses: array<u32>;
@group(0) @binding(5) var<storage, read> points: array<f32>;
@group(0) @binding(6) var<storage, read> motions: array<mat4x4f>;
// Four for each motion: points on the object's surface, their fit in steps, points in space seen empty, and those of
// them with empty space all around.
@group(0) @binding(7) var<storage, read_write> counts: array<atomic<u32>>;

const FIT_STEPS = 1024.0;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.points) { return; }
  let point = (motions[id.y] * vec4f(points[id.x * 3u], points[id.x * 3u + 1u], points[id.x * 3u + 2u], 1.0)).xyz;
  var gaps = vec2f(0.0);
  var passes = vec2f(0.0);
  for (var w = 0u; w < arrayLength(&witnesses); w++) {
    let frame = frames[witnesses[w]];
    let seen = project(frame, point);
    if (!in_view(frame, seen)) { continue; }
    let i = pixel_index(frame, vec2u(seen.xy));
    let quality = unpack4x8unorm(qualities[i]);
    let gap = (pixel_depth(pixels[i]) - seen.z) * max(quality.x, 0.4) / params.tolerance;
    if (abs(gap) < 1.0 && pixel_id(pixels[i]) == params.id) { gaps += vec2f(gap, 1.0); }
    // Beside an edge, a ray may just miss the point.
    if (gap >= 1.0 && quality.z > 0.0) { passes += vec2f(1.0, f32(is_clear_around(frame, seen, params.tolerance))); }
  }
  if (passes.x > gaps.y) {
    atomicAdd(&counts[id.y * 4u + 2u], 1u);
    atomicAdd(&counts[id.y * 4u + 3u], u32(passes.y > gaps.y));
  } else if (gaps.y > 0.0) {
    atomicAdd(&counts[id.y * 4u], 1u);
    atomicAdd(&counts[id.y * 4u + 1u], u32((1.0 - abs(gaps.x / gaps.y)) * FIT_STEPS));
  }
}
