struct Params {
  firstFrame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> newIds: array<u32>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.firstFrame + id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  pixels[i] = pack_pixel(pixel_depth(pixels[i]), newIds[pixel_id(pixels[i])]);
}
