struct Params {
  // 0 puts all the views in one set.
  wordsPerView: u32,
}

@group(0) @binding(4) var<uniform> params: Params;
@group(0) @binding(5) var<storage, read_write> bits: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = object_pixel(id);
  if (!pixel.valid) { return; }
  let voxel = voxel_index(subject.grid.size, pixel.voxel);
  atomicOr(&bits[id.z * params.wordsPerView + voxel / 32u], 1u << (voxel % 32u));
}
