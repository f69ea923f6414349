// Copies the map, with what is in the viewer's way made clear.
struct Params {
  floor: f32,
  lid: f32,
  count: u32,
  boxCount: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> whole: array<Gaussian>;
// Each takes its box to the unit cube.
@group(0) @binding(2) var<storage, read> boxes: array<mat4x4f>;
@group(0) @binding(3) var<storage, read_write> shown: array<Gaussian>;

// The floor stays when a wall goes.
const FLOOR_METRES = 0.04;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  var gaussian = whole[i];
  let mean = vec4f(gaussian.mean, 1.0);
  var cut = mean.y > params.lid;
  for (var box = 0u; box < params.boxCount; box++) {
    let inCube = (boxes[box] * mean).xyz;
    cut |= all(inCube == saturate(inCube));
  }
  if (cut && abs(mean.y - params.floor) > FLOOR_METRES) { gaussian.opacity = 0.0; }
  shown[i] = gaussian;
}
