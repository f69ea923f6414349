@group(0) @binding(3) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(4) var<storage, read> uvs: array<vec2f>;
@group(0) @binding(5) var<storage, read> indices: array<u32>;
// How near the nearest triangle is, in the high bits, and which it is.
@group(0) @binding(6) var<storage, read_write> owners: array<atomic<u32>>;

const TRIANGLE_BITS = 22u;
// Texels this near a chart continue it, which fills the gutter and gives a sliver of a chart its colour.
const REACH = 1.9;
const THREADS_PER_TRIANGLE = 64;

fn corner_in_atlas(triangle: u32, corner: u32) -> vec3f {
  return vec3f(uvs[indices[triangle * 3u + corner]] * vec2f(atlas.size), 0.0);
}

@compute @workgroup_size(THREADS_PER_TRIANGLE)
fn claim(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let triangle = id.x / THREADS_PER_TRIANGLE + id.y * groups.x;
  if (triangle >= atlas.triangles) { return; }
  let a = corner_in_atlas(triangle, 0u);
  let b = corner_in_atlas(triangle, 1u);
  let c = corner_in_atlas(triangle, 2u);
  let low = vec2u(min(a, min(b, c)).xy - REACH);
  let span = min(vec2u(max(a, max(b, c)).xy + REACH) + 1u, atlas.size) - low;
  for (var i = id.x % THREADS_PER_TRIANGLE; i < span.x * span.y; i += THREADS_PER_TRIANGLE) {
    let texel = low + vec2u(i % span.x, i / span.x);
    let nearness = 1.0 - triangle_distance(vec3f(vec2f(texel) + 0.5, 0.0), a, b, c) / REACH;
    if (nearness > 0.0) { atomicMax(&owners[texel_index(texel)], (u32(1.0 + nearness * 1000.0) << TRIANGLE_BITS) | triangle); }
  }
}

@compute @workgroup_size(8, 8)
fn place(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= atlas.size)) { return; }
  let i = texel_index(id.xy);
  let owner = atomicLoad(&owners[i]);
  if (owner == 0u) { return; }
  let triangle = extractBits(owner, 0u, TRIANGLE_BITS);
  let p = vec3f(vec2f(id.xy) + 0.5, 0.0);
  let a = corner_in_atlas(triangle, 0u) - p;
  let b = corner_in_atlas(triangle, 1u) - p;
  let c = corner_in_atlas(triangle, 2u) - p;
  let areas = vec3f(cross(b, c).z, cross(c, a).z, cross(a, b).z);
  let shares = max(areas * sign(areas.x + areas.y + areas.z), vec3f(1e-6));
  var corners: mat3x3f;
  for (var k = 0u; k < 3u; k++) { corners[k] = (atlas.worldFromMesh * vec4f(vertices[indices[triangle * 3u + k]].position, 1.0)).xyz; }
  surfels[i] = Vertex(corners * shares / (shares.x + shares.y + shares.z), 0x808080u);
  let normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  surfelNormals[i] = pack4x8snorm(vec4f(normal / max(length(normal), 1e-18), 1.0));
}
