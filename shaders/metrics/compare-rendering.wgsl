struct Params {
  frame: Frame,
  withSsim: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
@group(0) @binding(3) var<storage, read> image: array<Pixel>;
// Squared error, SSIM, the depth's error, and whether it has a true depth.
@group(0) @binding(4) var<storage, read_write> scores: array<vec4f>;

fn photo(i: u32) -> vec3f {
  return unpack4x8unorm(colors[params.frame.firstPixel + i]).rgb;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = params.frame.size;
  if (any(id.xy >= size)) { return; }
  var window = Window();
  for (var y = -WINDOW_RADIUS; y <= WINDOW_RADIUS && params.withSsim == 1u; y++) {
    for (var x = -WINDOW_RADIUS; x <= WINDOW_RADIUS; x++) {
      let xy = vec2u(clamp(vec2i(id.xy) + vec2i(x, y), vec2i(0), vec2i(size) - 1));
      window = add_to_window(window, image[xy.y * size.x + xy.x].color, photo(xy.y * size.x + xy.x), window_weight(x, y));
    }
  }
  let i = id.y * size.x + id.x;
  let error = image[i].color - photo(i);
  let depth = pixel_depth(pixels[params.frame.firstPixel + i]);
  let measured = f32(depth > 0.0);
  scores[i] = vec4f(dot(error, error) / 3.0, ssim_of(window), measured * abs(image[i].surfaceDepth - depth), measured);
}
