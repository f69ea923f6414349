@group(0) @binding(4) var<storage, read> colors: array<u32>;
@group(0) @binding(5) var<storage, read_write> hits: array<atomic<u32>>;
// On a grid half as fine: the sums of red, green and blue, and their count.
@group(0) @binding(6) var<storage, read_write> colorSums: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = object_pixel(id);
  if (!pixel.valid) { return; }
  atomicAdd(&hits[voxel_index(subject.grid.size, pixel.voxel)], 1u);
  let cell = voxel_index(subject.grid.size / 2u, pixel.voxel / 2u) * 4u;
  for (var k = 0u; k < 3u; k++) { atomicAdd(&colorSums[cell + k], extractBits(colors[pixel.index], k * 8u, 8u)); }
  atomicAdd(&colorSums[cell + 3u], 1u);
}
