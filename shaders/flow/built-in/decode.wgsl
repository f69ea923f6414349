@group(0) @binding(0) var<storage, read> state: array<f32>;
@group(0) @binding(1) var<storage, read> coarse: array<f32>;
@group(0) @binding(2) var<storage, read> rowOfVoxel: array<i32>;
@group(0) @binding(3) var<storage, read_write> distances: array<f32>;
@group(0) @binding(4) var<storage, read_write> colors: array<u32>;

const FINE = vec3u(64u);
const CHANNELS = 11u;

// Unfolds stage 2's rows into a ShapeField. Where it has no row, stage 1 says solid or air.
@compute @workgroup_size(8, 4, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let parent = voxel_index(FINE / 2u, id / 2u);
  let i = voxel_index(FINE, id);
  if (rowOfVoxel[parent] < 0) {
    distances[i] = select(1.0, -1.0, coarse[parent] < 0.0);
    return;
  }
  let row = u32(rowOfVoxel[parent]) * CHANNELS;
  distances[i] = clamp(state[row + voxel_index(vec3u(2u), id % 2u)], -1.0, 1.0);
  colors[i] = pack4x8unorm(vec4f(vec3f(state[row + 8u], state[row + 9u], state[row + 10u]) * 0.5 + 0.5, 1.0));
}
