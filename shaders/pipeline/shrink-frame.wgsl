struct Params {
  frame: Frame,
  size: vec2u,
  first: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> colors: array<u32>;
@group(0) @binding(2) var<storage, read_write> shrunk: array<u32>;

// Each pixel is the mean of those that it covers.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= params.size)) { return; }
  let low = id.xy * params.frame.size / params.size;
  let high = (id.xy + 1u) * params.frame.size / params.size;
  var sum = vec3f();
  for (var y = low.y; y < high.y; y++) {
    for (var x = low.x; x < high.x; x++) {
      sum += unpack4x8unorm(colors[pixel_index(params.frame, vec2u(x, y))]).rgb;
    }
  }
  let covered = high - low;
  shrunk[params.first + id.y * params.size.x + id.x] = pack4x8unorm(vec4f(sum / f32(covered.x * covered.y), 1.0));
}
