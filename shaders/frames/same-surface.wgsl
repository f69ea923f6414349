// Needs frame.wgsl, and a `pixels` buffer.
const NOT_SEEN = 0xffffffffu;

// The pixel of `frame` that shows `point`, as an index in `pixels`, or NOT_SEEN where it shows something else.
fn pixel_showing(frame: Frame, point: vec3f) -> u32 {
  let seen = project(frame, point);
  if (!in_view(frame, seen)) { return NOT_SEEN; }
  let index = pixel_index(frame, vec2u(seen.xy));
  let depth = pixel_depth(pixels[index]);
  return select(NOT_SEEN, index, depth > 0.0 && abs(depth - seen.z) < 0.01 + 0.015 * seen.z);
}
