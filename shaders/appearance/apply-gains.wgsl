struct Params {
  scale: u32,
}

@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> gains: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> colors: array<u32>;
@group(0) @binding(3) var<uniform> params: Params;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= frames[id.z].size * params.scale)) { return; }
  let i = photo_index(frames[id.z], params.scale, id.xy);
  colors[i] = pack4x8unorm(unpack4x8unorm(colors[i]) * gains[id.z]);
}
