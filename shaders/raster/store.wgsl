struct Params {
  frame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var drawn: texture_2d<u32>;
@group(0) @binding(2) var<storage, read> frames: array<Frame>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(4) var<storage, read_write> colors: array<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.frame];
  if (any(id.xy >= frame.size)) { return; }
  let texel = textureLoad(drawn, id.xy, 0);
  pixels[pixel_index(frame, id.xy)] = texel.x;
  colors[pixel_index(frame, id.xy)] = texel.y;
}
