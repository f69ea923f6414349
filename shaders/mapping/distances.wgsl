// An exact Euclidean distance transform, an axis at a time, out to REACH voxels. Each pass keeps every second place along
// its axis. A value holds two squared distances: to a voxel that is not known to be empty, and to one that is.
struct Params {
  grid: VoxelGrid,
  // The first pass's first voxel.
  corner: vec3i,
  // Of this pass's input and output.
  inputSize: vec3u,
  size: vec3u,
  axis: vec3u,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> voxels: array<vec4u>;
@group(0) @binding(2) var<storage, read> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> squares: array<u32>;

fn index_in(size: vec3u, at: vec3u) -> u32 {
  return at.x + size.x * (at.y + size.y * at.z);
}

// The square of the distance from bit REACH to the nearest that is set.
fn nearest_bit(bits: u32) -> u32 {
  let distance = min(min(countTrailingZeros(bits >> REACH), countLeadingZeros(bits << (31u - REACH))), REACH);
  return distance * distance;
}

@compute @workgroup_size(8, 8)
fn along_words(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= params.size)) { return; }
  let left = params.corner + vec3i(id * vec3u(2u, 1u, 1u)) - vec3i(i32(REACH), 0, 0);
  let word = word_of(params.grid, left);
  let shift = u32(left.x & 31);
  let open = (open_bits(params.grid, word) >> shift) | ((open_bits(params.grid, word + vec3i(1, 0, 0)) << (31u - shift)) << 1u);
  squares[index_in(params.size, id)] = nearest_bit(~open) | (nearest_bit(open) << 16u);
}

@compute @workgroup_size(8, 8)
fn across(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= params.size)) { return; }
  let first = index_in(params.inputSize, id * (1u + params.axis));
  let stride = index_in(params.inputSize, params.axis);
  var least = vec2u(REACH * REACH);
  for (var k = 0u; k <= 2u * REACH; k++) {
    let both = before[first + k * stride];
    least = min(least, vec2u(both & 0xffffu, both >> 16u) + (k - REACH) * (k - REACH));
  }
  squares[index_in(params.size, id)] = least.x | (least.y << 16u);
}
