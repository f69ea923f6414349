struct Params {
  factor: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> largeFrames: array<Frame>;
@group(0) @binding(2) var<storage, read> largePixels: array<u32>;
@group(0) @binding(3) var<storage, read> largeColors: array<u32>;
@group(0) @binding(4) var<storage, read> frames: array<Frame>;
@group(0) @binding(5) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(6) var<storage, read_write> colors: array<u32>;

// Colour is a block's mean. Depth is the mean of those that lie on the same surface as the first measured one.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  var color = vec4f(0.0);
  var depths = vec2f(0.0);
  for (var k = 0u; k < params.factor * params.factor; k++) {
    let i = pixel_index(largeFrames[id.z], id.xy * params.factor + vec2u(k % params.factor, k / params.factor));
    color += unpack4x8unorm(largeColors[i]);
    let depth = pixel_depth(largePixels[i]);
    if (depth > 0.0 && abs(depth * depths.y - depths.x) <= 0.05 * depths.x) { depths += vec2f(depth, 1.0); }
  }
  pixels[pixel_index(frame, id.xy)] = pack_pixel(depths.x / max(depths.y, 1.0), 0u);
  colors[pixel_index(frame, id.xy)] = pack4x8unorm(color / f32(params.factor * params.factor));
}
