struct Params {
  words: u32,
  viewCount: u32,
  chosenCount: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> visible: array<u32>;
// The chosen views, the anchor first.
@group(0) @binding(2) var<storage, read> order: array<u32>;
// A byte a voxel, zero at first: `Coverage.voxels`.
@group(0) @binding(3) var<storage, read_write> ranks: array<u32>;

fn mark(word: u32, voxels: u32, rank: u32) {
  for (var left = voxels; left != 0u; left &= left - 1u) {
    let bit = firstTrailingBit(left);
    ranks[word * 8u + bit / 4u] |= rank << (8u * (bit % 4u));
  }
}

// Gives each of a word's 32 voxels the first chosen view that sees it.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.words) { return; }
  var left = 0u;
  for (var view = 0u; view < params.viewCount; view++) { left |= visible[view * params.words + id.x]; }
  for (var i = 0u; i < params.chosenCount; i++) {
    let fresh = left & visible[order[i] * params.words + id.x];
    mark(id.x, fresh, i + 1u);
    left &= ~fresh;
  }
  mark(id.x, left, UNCOVERED);
}
