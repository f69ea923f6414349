// Whether a frame sees past a projected point on every side of it too. The kernel declares `pixels`.
fn is_clear_around(frame: Frame, seen: vec3f, metres: f32) -> bool {
  var clear = true;
  for (var corner = 0u; corner < 4u; corner++) {
    let offset = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * 0.6 * metres * frame.focal / seen.z;
    let beside = clamp(seen.xy + offset, vec2f(0.0), vec2f(frame.size - 1u));
    clear &= pixel_depth(pixels[pixel_index(frame, vec2u(beside))]) > seen.z + metres;
  }
  return clear;
}
