struct Params {
  size: vec2u,
  spacing: u32,
  frame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read_write> fits: array<LocalPlane>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= params.size)) { return; }
  let frame = frames[params.frame];
  let xy = id.xy * params.spacing + params.spacing / 2u;
  if (pixel_depth(pixels[pixel_index(frame, xy)]) == 0.0) { return; }
  fits[id.y * params.size.x + id.x] = local_plane(frame, xy, NORMAL_TAP_ANGLE);
}
