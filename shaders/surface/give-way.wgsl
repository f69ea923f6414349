@group(0) @binding(4) var<uniform> field: Grid;
@group(0) @binding(5) var<storage, read> fieldDistances: array<f32>;

// Clears an object's prior where a neighbour's shape has the prior claim. Measurements can still overrule that.
@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = voxel_index(volume.grid.size, id);
  if (abs(distances[index]) == SETTLED) { return; }
  distances[index] = max(distances[index], -field_distance(field, voxel_centre(volume.grid, id)));
}
