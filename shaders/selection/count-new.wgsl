struct Params {
  words: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> visible: array<u32>;
@group(0) @binding(2) var<storage, read> covered: array<u32>;
@group(0) @binding(3) var<storage, read_write> gains: array<atomic<u32>>;

// Eq. 3: how many of each view's voxels are not yet covered. With none covered it is Eq. 2.
@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.words) { return; }
  let fresh = countOneBits(visible[id.y * params.words + id.x] & ~covered[id.x]);
  if (fresh > 0u) { atomicAdd(&gains[id.y], fresh); }
}
