// Three passes, each with a thread for a column of voxels along z: count, write vertices, write triangles.
struct Params {
  grid: Grid,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> distances: array<f32>;
// Sixteen for each case: the number of corners of its triangles, then each one's edge as corner * 4 + axis.
@group(0) @binding(2) var<storage, read> cases: array<u32>;
// Vertices and indices: counts after the first pass, and first places for the other two.
@group(0) @binding(3) var<storage, read_write> columns: array<vec2u>;
// For each voxel: its first vertex * 8, plus a bit for each axis whose edge has one.
@group(0) @binding(4) var<storage, read_write> edges: array<u32>;
@group(0) @binding(5) var<storage, read_write> vertices: array<Vertex>;
@group(0) @binding(6) var<storage, read_write> indices: array<u32>;

// The outermost voxels count as air, which closes the surface.
fn distance_at(voxel: vec3u) -> f32 {
  let value = distances[voxel_index(params.grid.size, voxel)];
  return select(value, abs(value), any(voxel == vec3u(0u)) || any(voxel + 1u == params.grid.size));
}

// A bit for each of a cell's four lower corners that is inside.
fn inside_bits(voxel: vec3u) -> u32 {
  var bits = 0u;
  for (var corner = 0u; corner < 4u; corner++) { bits |= u32(distance_at(voxel + corner_offset(corner)) < 0.0) << corner; }
  return bits;
}

fn next_case(previous: u32, cell: vec3u) -> u32 {
  return (previous >> 4u) | (inside_bits(cell + vec3u(0u, 0u, 1u)) << 4u);
}

// A bit for each axis along which the surface crosses the edge that leaves corner 0.
fn crossed_axes(cellCase: u32) -> u32 {
  let differs = cellCase ^ select(0u, 0xffu, (cellCase & 1u) == 1u);
  return ((differs >> 1u) & 3u) | ((differs >> 2u) & 4u);
}

fn has_cells(column: vec3u) -> bool {
  return all(column.xy + 1u < params.grid.size.xy);
}

@compute @workgroup_size(16, 4)
fn count(@builtin(global_invocation_id) id: vec3u) {
  if (!has_cells(id)) { return; }
  var total = vec2u(0u);
  var cellCase = 0u;
  for (var z = 0u; z + 1u < params.grid.size.z; z++) {
    cellCase = next_case(cellCase, vec3u(id.xy, z));
    total += vec2u(countOneBits(crossed_axes(cellCase)), cases[cellCase * 16u]);
  }
  columns[voxel_index(params.grid.size, id)] = total;
}

@compute @workgroup_size(16, 4)
fn write_vertices(@builtin(global_invocation_id) id: vec3u) {
  if (!has_cells(id)) { return; }
  var next = columns[voxel_index(params.grid.size, id)].x;
  var cellCase = 0u;
  for (var z = 0u; z + 1u < params.grid.size.z; z++) {
    let cell = vec3u(id.xy, z);
    cellCase = next_case(cellCase, cell);
    let axes = crossed_axes(cellCase);
    edges[voxel_index(params.grid.size, cell)] = next * 8u + axes;
    for (var left = axes; left != 0u; left &= left - 1u) {
      let along = corner_offset(1u << firstTrailingBit(left));
      let here = distance_at(cell);
      // Kept off the corners, so that no two vertices coincide.
      let share = clamp(here / (here - distance_at(cell + along)), 0.02, 0.98);
      vertices[next].position = (params.grid.worldFromGrid * vec4f(vec3f(cell) + 0.5 + share * vec3f(along), 1.0)).xyz;
      next++;
    }
  }
}

@compute @workgroup_size(16, 4)
fn write_triangles(@builtin(global_invocation_id) id: vec3u) {
  if (!has_cells(id)) { return; }
  var next = columns[voxel_index(params.grid.size, id)].y;
  var cellCase = 0u;
  for (var z = 0u; z + 1u < params.grid.size.z; z++) {
    let cell = vec3u(id.xy, z);
    cellCase = next_case(cellCase, cell);
    for (var k = 0u; k < cases[cellCase * 16u]; k++) {
      let edge = cases[cellCase * 16u + 1u + k];
      let owner = edges[voxel_index(params.grid.size, cell + corner_offset(edge / 4u))];
      indices[next] = owner / 8u + countOneBits(owner & ((1u << (edge % 4u)) - 1u));
      next++;
    }
  }
}
