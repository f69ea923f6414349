struct Params {
  words: u32,
  view: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> visible: array<u32>;
@group(0) @binding(2) var<storage, read_write> covered: array<u32>;

// The union in Eq. 3.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < params.words) { covered[id.x] |= visible[params.view * params.words + id.x]; }
}
