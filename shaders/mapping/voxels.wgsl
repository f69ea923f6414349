// A VoxelMap. Voxel v has its centre at v * VOXEL. A word holds one fact about 32 voxels along x, and four words go together.
struct VoxelGrid {
  // In voxels. x is a multiple of 32.
  origin: vec3i,
  // x counts words.
  size: vec3u,
}

// A frame saw through its centre.
const FREE = 0u;
// A frame measured a point in it.
const SURFACE = 1u;
// That frame was near enough, and square enough to the surface, to show its detail.
const SHARP = 2u;
// A view that should have settled it did not, so it draws the agent no more.
const GIVEN_UP = 3u;

fn voxel_of(point: vec3f) -> vec3i {
  return vec3i(floor(point / VOXEL + 0.5));
}

// A voxel's word, in the grid.
fn word_of(grid: VoxelGrid, voxel: vec3i) -> vec3i {
  return (voxel - grid.origin) >> vec3u(5u, 0u, 0u);
}

fn first_voxel(grid: VoxelGrid, word: vec3i) -> vec3i {
  return grid.origin + word * vec3i(32, 1, 1);
}

fn holds_word(grid: VoxelGrid, word: vec3i) -> bool {
  return all(vec3u(word) < grid.size);
}

fn word_index(grid: VoxelGrid, word: vec3i) -> u32 {
  return u32(word.x) + grid.size.x * (u32(word.y) + grid.size.y * u32(word.z));
}

fn bit_of(voxel: vec3i) -> u32 {
  return 1u << u32(voxel.x & 31);
}
