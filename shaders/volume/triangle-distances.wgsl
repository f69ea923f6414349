struct Params {
  size: vec3u,
  triangles: u32,
  reach: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
// In grid space.
@group(0) @binding(1) var<storage, read> vertices: array<vec4f>;
@group(0) @binding(2) var<storage, read> indices: array<u32>;
// The bits of (reach - distance): positive floats order as their bits do, and zeroed memory means far.
@group(0) @binding(3) var<storage, read_write> nearness: array<atomic<u32>>;

// A triangle's voxels are dealt among this many threads, so that a large one is no long loop.
const THREADS_PER_TRIANGLE = 8;

@compute @workgroup_size(THREADS_PER_TRIANGLE, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.y >= params.triangles) { return; }
  let a = vertices[indices[id.y * 3u]].xyz;
  let b = vertices[indices[id.y * 3u + 1u]].xyz;
  let c = vertices[indices[id.y * 3u + 2u]].xyz;
  let low = max(vec3i(ceil(min(a, min(b, c)) - params.reach - 0.5)), vec3i(0));
  let high = min(vec3i(floor(max(a, max(b, c)) + params.reach - 0.5)), vec3i(params.size) - 1);
  if (any(high < low)) { return; }
  let span = vec3u(high - low + 1);
  for (var i = id.x; i < span.x * span.y * span.z; i += THREADS_PER_TRIANGLE) {
    let voxel = vec3u(low) + vec3u(i % span.x, i / span.x % span.y, i / (span.x * span.y));
    let near = params.reach - triangle_distance(vec3f(voxel) + 0.5, a, b, c);
    if (near > 0.0) { atomicMax(&nearness[voxel_index(params.size, voxel)], bitcast<u32>(near)); }
  }
}
