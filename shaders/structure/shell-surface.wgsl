// The floor, a wall or the ceiling. It reaches from span.x to span.y in the direction `along`.
struct Surface {
  normal: vec3f,
  offset: f32,
  along: vec3f,
  // How far behind its plane it goes.
  thickness: f32,
  span: vec2f,
}

// How far a point is in front of a surface, or a large number if it is off the surface's end or far behind it.
fn height_over(surface: Surface, point: vec3f) -> f32 {
  let place = dot(surface.along, point);
  let height = dot(surface.normal, point) + surface.offset;
  return select(height, 1e6, place < surface.span.x || place > surface.span.y || height < -surface.thickness);
}
