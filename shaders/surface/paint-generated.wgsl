struct Params {
  field: Grid,
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> fieldColors: array<u32>;
@group(0) @binding(2) var<storage, read_write> vertices: array<Vertex>;

// A tent over the known colours nearby, searched wider for a vertex that lies away from the generated surface.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  let point = grid_point(params.field, vertices[i].position);
  var sum = vec4f(0.0);
  for (var stride = 2.0; stride <= 64.0 && sum.a < 0.01; stride *= 2.0) {
    let base = floor(point / stride - 0.5);
    for (var corner = 0u; corner < 8u; corner++) {
      let voxel = vec3i((base + vec3f(corner_offset(corner)) + 0.5) * stride);
      sum += unpack4x8unorm(fieldColors[clamped_index(params.field.size, voxel)]) * corner_weight(corner, point / stride - 0.5 - base);
    }
  }
  vertices[i].color = pack4x8unorm(vec4f(select(vec3f(0.5), sum.rgb / sum.a, sum.a > 0.0), 0.0));
}
