struct Params {
  perFrame: u32,
  seed: u32,
}

struct Surfel {
  position: vec3f,
  depth: f32,
  normal: vec3f,
  id: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read_write> surfels: array<Surfel>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.perFrame) { return; }
  let i = id.y * params.perFrame + id.x;
  let frame = frames[id.y];
  let xy = vec2u(vec2f(uniform_noise(2u * i, params.seed), uniform_noise(2u * i + 1u, params.seed)) * vec2f(frame.size));
  let pixel = pixels[pixel_index(frame, xy)];
  let depth = pixel_depth(pixel);
  if (depth == 0.0) { return; }
  let plane = local_plane(frame, xy, NORMAL_TAP_ANGLE);
  surfels[i] = Surfel(world_point(frame, xy, plane.depth), depth, plane.normal, f32(pixel_id(pixel)));
}
