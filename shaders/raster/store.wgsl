struct Params {
  frame: u32,
  // Drawn along each side of a pixel.
  samples: u32,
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
  let corner = id.xy * params.samples;
  var color = vec4f(0.0);
  for (var y = 0u; y < params.samples; y++) {
    for (var x = 0u; x < params.samples; x++) { color += unpack4x8unorm(textureLoad(drawn, corner + vec2u(x, y), 0).y); }
  }
  pixels[pixel_index(frame, id.xy)] = textureLoad(drawn, corner + params.samples / 2u, 0).x;
  colors[pixel_index(frame, id.xy)] = pack4x8unorm(color / f32(params.samples * params.samples));
}
