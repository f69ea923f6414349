// Reads a ShapeField. The kernel declares fieldDistances or fieldColors.

// From -1 inside to 1, which is also the value beyond the grid.
fn field_distance(field: Grid, world: vec3f) -> f32 {
  let point = grid_point(field, world);
  if (!in_grid(field.size, point)) { return 1.0; }
  let base = floor(point - 0.5);
  var sum = 0.0;
  for (var corner = 0u; corner < 8u; corner++) {
    let value = fieldDistances[clamped_index(field.size, vec3i(base) + vec3i(corner_offset(corner)))];
    sum += value * corner_weight(corner, point - 0.5 - base);
  }
  return sum;
}
