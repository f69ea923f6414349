struct Params {
  hasMasks: u32,
}

struct PixelScore {
  // The object that the pixel counts for, or 0. Bit 16: the render shows it. Bit 17: the mask does.
  label: u32,
  squaredError: f32,
  ssim: f32,
  // Measured less rendered depth, or NO_DEPTH.
  behind: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
@group(0) @binding(4) var<storage, read> renderedPixels: array<u32>;
@group(0) @binding(5) var<storage, read> renderedColors: array<u32>;
// The photograph and the render, each black outside its objects.
@group(0) @binding(6) var<storage, read_write> pairs: array<vec2u>;
@group(0) @binding(7) var<storage, read_write> scores: array<PixelScore>;

const NO_DEPTH = 1e9;
// Something else that is measured this far in front of the render hides it.
const OCCLUSION_METRES = 0.05;

@compute @workgroup_size(8, 8)
fn cut_out(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= frames[0].size)) { return; }
  let i = pixel_index(frames[0], id.xy);
  let masked = pixel_id(pixels[i]) * params.hasMasks;
  let drawn = pixel_id(renderedPixels[i]);
  let measured = pixel_depth(pixels[i]);
  let behind = measured - pixel_depth(renderedPixels[i]);
  let shown = drawn != 0u && (drawn == masked || measured == 0.0 || behind > -OCCLUSION_METRES);
  // Without masks the objects are wherever the render shows them.
  let inPhotograph = select(shown, masked != 0u, params.hasMasks == 1u);
  pairs[i] = vec2u(colors[i] * u32(inPhotograph), renderedColors[i] * u32(shown));
  let label = select(drawn * u32(shown), masked, masked != 0u);
  let flags = (u32(shown && drawn == label) << 16u) | (u32(masked != 0u) << 17u);
  let error = unpack4x8unorm(pairs[i].x).rgb - unpack4x8unorm(pairs[i].y).rgb;
  scores[i] = PixelScore(label | flags, dot(error, error) / 3.0, 0.0, select(NO_DEPTH, behind, shown && measured > 0.0));
}

@compute @workgroup_size(8, 8)
fn similarity(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[0];
  if (any(id.xy >= frame.size) || scores[pixel_index(frame, id.xy)].label == 0u) { return; }
  var window = Window();
  for (var y = -WINDOW_RADIUS; y <= WINDOW_RADIUS; y++) {
    for (var x = -WINDOW_RADIUS; x <= WINDOW_RADIUS; x++) {
      let pair = pairs[pixel_index(frame, vec2u(clamp(vec2i(id.xy) + vec2i(x, y), vec2i(0), vec2i(frame.size) - 1)))];
      window = add_to_window(window, unpack4x8unorm(pair.x).rgb, unpack4x8unorm(pair.y).rgb, window_weight(x, y));
    }
  }
  scores[pixel_index(frame, id.xy)].ssim = ssim_of(window);
}
