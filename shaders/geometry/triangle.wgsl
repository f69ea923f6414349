fn segment_distance(p: vec3f, edge: vec3f) -> f32 {
  return length(p - edge * saturate(dot(p, edge) / max(dot(edge, edge), 1e-12)));
}

fn triangle_distance(p: vec3f, a: vec3f, b: vec3f, c: vec3f) -> f32 {
  let normal = cross(b - a, c - a);
  let sides = vec3f(dot(cross(b - a, p - a), normal), dot(cross(c - b, p - b), normal), dot(cross(a - c, p - c), normal));
  if (all(sides > vec3f(0.0))) { return abs(dot(p - a, normal)) / length(normal); }
  return min(segment_distance(p - a, b - a), min(segment_distance(p - b, c - b), segment_distance(p - c, a - c)));
}
