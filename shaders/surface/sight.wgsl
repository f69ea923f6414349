// How a frame sees a point of a surface. The kernel declares `pixels`.
struct Sight {
  // The frame's depth there is this surface's.
  measured: bool,
  behindAnObject: bool,
  // The cosine between the normal and the way to the camera.
  facing: f32,
  projected: vec3f,
  pixel: u32,
}

fn sight_of(frame: Frame, point: vec3f, normal: vec3f, id: u32, band: f32) -> Sight {
  let seen = project(frame, point);
  let facing = dot(normal, normalize(frame.worldFromCamera[3].xyz - point));
  if (!in_view(frame, seen) || facing < 0.05) { return Sight(); }
  let i = pixel_index(frame, vec2u(seen.xy));
  let pixel = pixels[i];
  let ahead = pixel_depth(pixel) - seen.z;
  let measured = pixel_id(pixel) == id && pixel_depth(pixel) > 0.0 && abs(ahead) * max(facing, 0.4) < band;
  return Sight(measured, pixel_id(pixel) != 0u && ahead < 0.0, facing, seen, i);
}
