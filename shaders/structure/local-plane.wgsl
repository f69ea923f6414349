// Needs frame.wgsl, and a `pixels` buffer.
struct LocalPlane {
  // In the world, toward the camera. Zero where the surface is not flat, or has gaps.
  normal: vec3f,
  // The plane's depth at the pixel, or else the pixel's own.
  depth: f32,
}

// Fits the (2 * taps + 1)^2 pixels around `xy`, `step` apart. Inverse depth is linear across a plane.
// The surface is flat if they are within `roughness` metres of the fit, root mean square.
fn local_plane(frame: Frame, xy: vec2u, taps: i32, step: i32, roughness: f32) -> LocalPlane {
  let depth = pixel_depth(pixels[pixel_index(frame, xy)]);
  let rough = LocalPlane(vec3f(0.0), depth);
  let reach = vec2u(u32(taps * step));
  if (any(xy < reach) || any(xy + reach >= frame.size)) { return rough; }
  var sum = 0.0;
  var squares = 0.0;
  var moment = vec2f(0.0);
  var spread = 0.0;
  for (var y = -taps; y <= taps; y++) {
    for (var x = -taps; x <= taps; x++) {
      let other = pixel_depth(pixels[pixel_index(frame, vec2u(vec2i(xy) + vec2i(x, y) * step))]);
      if (other == 0.0) { return rough; }
      let value = depth / other - 1.0;
      sum += value;
      squares += value * value;
      moment += vec2f(f32(x), f32(y)) * value;
      spread += f32(x * x);
    }
  }
  let count = f32((2 * taps + 1) * (2 * taps + 1));
  let mean = sum / count;
  let slope = moment / spread;
  let variance = (squares - dot(slope, moment)) / count - mean * mean;
  if (variance * depth * depth > roughness * roughness) { return rough; }
  let across = slope / f32(step) * frame.focal;
  let ray = camera_point(frame, vec2f(xy) + 0.5, 1.0);
  let away = vec3f(across, 1.0 + mean - dot(across, ray.xy));
  return LocalPlane(-normalize((frame.worldFromCamera * vec4f(away, 0.0)).xyz), depth / (1.0 + mean));
}
