// Needs frame.wgsl, and a `pixels` buffer.
struct LocalPlane {
  // In the world, toward the camera. Zero where the surface is not flat, or is mostly gaps.
  normal: vec3f,
  // The plane's depth at the pixel, or else the pixel's own.
  depth: f32,
}

// Between the pixels that give a steady normal, in radians.
const NORMAL_TAP_ANGLE = 0.008;

// Fits 5x5 pixels around `xy`, about `tapAngle` radians apart. Inverse depth is linear across a plane.
fn local_plane(frame: Frame, xy: vec2u, tapAngle: f32) -> LocalPlane {
  let depth = pixel_depth(pixels[pixel_index(frame, xy)]);
  let rough = LocalPlane(vec3f(0.0), depth);
  // A flat surface is this close to the fit, root mean square.
  let roughness = 0.003 * depth + 0.0015 * depth * depth;
  let step = max(1, i32(round(tapAngle * frame.focal.x)));
  var products = mat3x3f();
  var moments = vec3f(0.0);
  var squares = 0.0;
  for (var y = -2; y <= 2; y++) {
    for (var x = -2; x <= 2; x++) {
      let tap = vec2u(vec2i(xy) + vec2i(x, y) * step);
      if (any(tap >= frame.size)) { continue; }
      let other = pixel_depth(pixels[pixel_index(frame, tap)]);
      if (other == 0.0) { continue; }
      let terms = vec3f(f32(x), f32(y), 1.0);
      let value = depth / other - 1.0;
      products += mat3x3f(terms * terms.x, terms * terms.y, terms);
      moments += terms * value;
      squares += value * value;
    }
  }
  let count = products[2].z;
  if (count < 15.0) { return rough; }
  let adjugate = mat3x3f(cross(products[1], products[2]), cross(products[2], products[0]), cross(products[0], products[1]));
  let fit = adjugate * moments / determinant(products);
  if ((squares - dot(fit, moments)) / count * depth * depth > roughness * roughness) { return rough; }
  let across = fit.xy / f32(step) * frame.focal;
  let ray = camera_point(frame, vec2f(xy) + 0.5, 1.0);
  let away = vec3f(across, 1.0 + fit.z - dot(across, ray.xy));
  return LocalPlane(-normalize((frame.worldFromCamera * vec4f(away, 0.0)).xyz), depth / (1.0 + fit.z));
}
