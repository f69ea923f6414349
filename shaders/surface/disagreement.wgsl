struct Params {
  id: u32,
  points: u32,
  bins: u32,
  binMetres: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> qualities: array<u32>;
@group(0) @binding(4) var<storage, read> points: array<f32>;
// Of how far in front of a frame's surface the other frames' points lie. Those behind it may just be hidden.
// After the bins comes the count of points that a frame sees far past.
@group(0) @binding(5) var<storage, read_write> histogram: array<atomic<u32>>;

// Less than this to the side, the point may only be a little off.
const MISS_METRES = 0.03;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.points) { return; }
  let frame = frames[id.y];
  let seen = project(frame, vec3f(points[id.x * 3u], points[id.x * 3u + 1u], points[id.x * 3u + 2u]));
  if (!in_view(frame, seen)) { return; }
  let i = pixel_index(frame, vec2u(seen.xy));
  let quality = unpack4x8unorm(qualities[i]);
  let bin = (pixel_depth(pixels[i]) - seen.z) * quality.x / params.binMetres;
  // A point is in the middle of a pixel only in its own frame.
  let isOwnFrame = all(abs(fract(seen.xy) - 0.5) < vec2f(0.01));
  if (quality.z == 0.0 || isOwnFrame || bin < 0.0) { return; }
  if (bin >= f32(params.bins)) {
    atomicAdd(&histogram[params.bins], u32(is_clear_around(frame, seen, MISS_METRES)));
  } else if (pixel_id(pixels[i]) == params.id) {
    atomicAdd(&histogram[u32(bin)], 1u);
  }
}
