// Sun et al. 2007: average each triangle's normal with those around it that are alike, then move the vertices to fit.
struct Params {
  triangles: u32,
  vertices: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> indices: array<u32>;
// Vertex v's triangles are around[starts[v]] to before around[starts[v + 1]].
@group(0) @binding(2) var<storage, read> starts: array<u32>;
@group(0) @binding(3) var<storage, read> around: array<u32>;
@group(0) @binding(4) var<storage, read> points: array<Vertex>;
// A unit normal and an area.
@group(0) @binding(5) var<storage, read> normals: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> nextPoints: array<Vertex>;
@group(0) @binding(7) var<storage, read_write> nextNormals: array<vec4f>;

// Normals with a smaller cosine than this are on the two sides of an edge, and are not mixed.
const CREASE = 0.35;
// A centroid is a third the vertex itself, so a plain step would go only two thirds of the way.
const OVERSHOOT = 1.3;

fn corners_of(triangle: u32) -> mat3x3f {
  return mat3x3f(points[indices[triangle * 3u]].position, points[indices[triangle * 3u + 1u]].position, points[indices[triangle * 3u + 2u]].position);
}

@compute @workgroup_size(GROUP_SIZE)
fn measure(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let triangle = flat_index(id, groups);
  if (triangle >= params.triangles) { return; }
  let corners = corners_of(triangle);
  // In square millimetres, which keeps later products well inside a float's range.
  let normal = cross(corners[1] - corners[0], corners[2] - corners[0]) * 1e6;
  nextNormals[triangle] = vec4f(normal / max(length(normal), 1e-9), length(normal));
}

@compute @workgroup_size(GROUP_SIZE)
fn average(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let triangle = flat_index(id, groups);
  if (triangle >= params.triangles) { return; }
  let own = normals[triangle];
  var sum = own.xyz * 1e-9;
  for (var k = 0u; k < 3u; k++) {
    let vertex = indices[triangle * 3u + k];
    for (var i = starts[vertex]; i < starts[vertex + 1u]; i++) {
      let other = normals[around[i]];
      let likeness = max(dot(own.xyz, other.xyz) - CREASE, 0.0);
      sum += other.xyz * other.w * likeness * likeness;
    }
  }
  nextNormals[triangle] = vec4f(sum / max(length(sum), 1e-12), own.w);
}

@compute @workgroup_size(GROUP_SIZE)
fn fit(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let vertex = flat_index(id, groups);
  if (vertex >= params.vertices) { return; }
  let point = points[vertex];
  var shift = vec3f(0.0);
  for (var i = starts[vertex]; i < starts[vertex + 1u]; i++) {
    let normal = normals[around[i]].xyz;
    let corners = corners_of(around[i]);
    shift += normal * dot(normal, corners[0] + corners[1] + corners[2] - 3.0 * point.position) / 3.0;
  }
  nextPoints[vertex] = Vertex(point.position + OVERSHOOT * shift / f32(max(starts[vertex + 1u] - starts[vertex], 1u)), point.color);
}
