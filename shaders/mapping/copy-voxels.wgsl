struct Params {
  old: VoxelGrid,
  grid: VoxelGrid,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> before: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> voxels: array<vec4u>;

@compute @workgroup_size(1, 8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= params.old.size)) { return; }
  let word = word_of(params.grid, first_voxel(params.old, vec3i(id)));
  voxels[word_index(params.grid, word)] = before[word_index(params.old, vec3i(id))];
}
