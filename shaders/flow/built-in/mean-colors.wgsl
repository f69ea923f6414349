@group(0) @binding(0) var<storage, read> colorSums: array<vec4u>;
// sRGB and 1 where the surface was seen; zeros elsewhere.
@group(0) @binding(1) var<storage, read_write> meanColors: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let sum = vec4f(colorSums[id.x]);
  meanColors[id.x] = vec4f(sum.rgb / 255.0, sum.a) / max(sum.a, 1.0);
}
