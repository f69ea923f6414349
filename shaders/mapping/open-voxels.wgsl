// Needs voxels.wgsl, and `voxels: array<vec4u>`.

// The voxels of a word that are known to be empty.
fn open_bits(grid: VoxelGrid, word: vec3i) -> u32 {
  if (!holds_word(grid, word)) { return 0u; }
  let i = word_index(grid, word);
  return voxels[i][FREE] & ~voxels[i][SURFACE];
}
