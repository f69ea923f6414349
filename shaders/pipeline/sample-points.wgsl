struct Params {
  perFrame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
// Flagged where the pixel has depth.
@group(0) @binding(4) var<storage, read_write> points: array<Vertex>;
@group(0) @binding(5) var<storage, read_write> ids: array<u32>;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.perFrame) { return; }
  let frame = frames[id.y];
  let sample = id.y * params.perFrame + id.x;
  let xy = vec2u(vec2f(uniform_noise(sample, 0u), uniform_noise(sample, 1u)) * vec2f(frame.size));
  let i = pixel_index(frame, xy);
  let depth = pixel_depth(pixels[i]);
  points[sample] = Vertex(world_point(frame, xy, depth), insertBits(colors[i], 255u * u32(depth > 0.0), 24u, 8u));
  ids[sample] = pixel_id(pixels[i]);
}
