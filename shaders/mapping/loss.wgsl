// The gradient of the colour, SSIM and depth losses, summed over pixels.
//
// SSIM is taken over windows that do not overlap, shifted at random for each step. On average that is the
// sliding window's gradient, and it reads each pixel twice instead of some hundred times.
struct Params {
  frame: Frame,
  shift: vec2u,
  ssimWeight: f32,
  depthWeight: f32,
  opacityWeight: f32,
  depthNoise: f32,
  range: f32,
  // Whether to leave out the pixels that are about to be seeded.
  skipsMissing: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
@group(0) @binding(3) var<storage, read> image: array<Pixel>;
@group(0) @binding(4) var<storage, read> missing: array<u32>;
@group(0) @binding(5) var<storage, read_write> v_image: array<Pixel>;
// Each pixel's squared error, and how much of it is left clear.
@group(0) @binding(6) var<storage, read_write> residuals: array<vec2f>;
@group(0) @binding(7) var<storage, read_write> squaredError: atomic<u32>;

// The colour loss is quadratic below this error, and linear above it.
const COLOR_KNEE = 0.1;

fn counts(xy: vec2u) -> bool {
  let i = xy.y * params.frame.size.x + xy.x;
  return pixel_depth(pixels[params.frame.firstPixel + i]) < params.range && (params.skipsMissing == 0u || missing[i] == 0u);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = params.frame;
  let low = max(id.xy * WINDOW, params.shift) - params.shift;
  let high = min((id.xy + 1u) * WINDOW - params.shift, frame.size);
  if (any(low >= high)) { return; }
  var window = Window();
  for (var y = low.y; y < high.y; y++) {
    for (var x = low.x; x < high.x; x++) {
      let i = y * frame.size.x + x;
      window = add_to_window(window, image[i].color, unpack4x8unorm(colors[frame.firstPixel + i]).rgb, f32(counts(vec2u(x, y))));
    }
  }
  let slope = ssim_slope(window);
  var total = 0.0;
  for (var y = low.y; y < high.y; y++) {
    for (var x = low.x; x < high.x; x++) {
      let i = y * frame.size.x + x;
      let weight = f32(counts(vec2u(x, y)));
      let drawn = image[i];
      let photo = unpack4x8unorm(colors[frame.firstPixel + i]).rgb;
      let error = drawn.color - photo;
      let v_color = (1.0 - params.ssimWeight) * error * inverseSqrt(error * error + COLOR_KNEE * COLOR_KNEE)
        - params.ssimWeight * (slope[0] + slope[1] * drawn.color + slope[2] * photo);
      let depth = pixel_depth(pixels[frame.firstPixel + i]);
      let measured = f32(depth > 0.0) * weight;
      // Far from the measurement the loss levels off, since there an outline mixes two surfaces.
      let off = (drawn.depth - depth * drawn.opacity) / depth_tolerance(depth, params.depthNoise);
      let v_depth = measured * params.depthWeight * off / (1.0 + off * off) / depth_tolerance(depth, params.depthNoise);
      let clear = measured * (1.0 - drawn.opacity);
      v_image[i] = Pixel(weight * v_color, -params.opacityWeight * clear - depth * v_depth, v_depth, 0.0);
      let squared = weight * dot(error, error) / 3.0;
      residuals[i] = vec2f(squared, clear);
      total += squared;
    }
  }
  atomicAdd(&squaredError, u32(total * ERROR_STEPS + 0.5));
}
