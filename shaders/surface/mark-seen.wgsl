struct Params {
  id: u32,
  count: u32,
  band: f32,
}

const MEASURED = 1u;
const BEHIND_AN_OBJECT = 2u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<uniform> batch: Batch;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(4) var<storage, read> normals: array<f32>;
@group(0) @binding(5) var<storage, read_write> marks: array<u32>;
@group(0) @binding(6) var<storage, read> colors: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let v = flat_index(id, groups);
  if (v >= params.count) { return; }
  let normal = vec3f(normals[v * 3u], normals[v * 3u + 1u], normals[v * 3u + 2u]);
  var mark = marks[v];
  for (var f = 0u; f < batch.count && (mark & MEASURED) == 0u; f++) {
    let sight = sight_of(batch.frames[f], vertices[v].position, normal, params.id, params.band);
    let isSensed = sight.measured && (colors[sight.pixel] >> 24u) != INFERRED_CONFIDENCE;
    mark |= (MEASURED * u32(isSensed)) | (BEHIND_AN_OBJECT * u32(sight.behindAnObject));
  }
  marks[v] = mark;
}
