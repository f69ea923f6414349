// Marks the samples of the true surface that have a Gaussian's centre near them.
struct Params {
  count: u32,
  reach: f32,
  cell: f32,
  minOpacity: f32,
  maxSize: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> gaussians: array<Gaussian>;
// Where each bucket's samples start in `listed`. A sample is in the bucket of every cell within reach of it.
@group(0) @binding(2) var<storage, read> starts: array<u32>;
@group(0) @binding(3) var<storage, read> listed: array<u32>;
@group(0) @binding(4) var<storage, read> samples: array<f32>;
@group(0) @binding(5) var<storage, read_write> covered: array<atomic<u32>>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  let mean = gaussians[i].mean;
  let cell = vec3u(vec3i(floor(mean / params.cell)) & vec3i(63));
  let bucket = cell.x + 64u * (cell.y + 64u * cell.z);
  for (var k = starts[bucket]; k < starts[bucket + 1u]; k++) {
    let s = listed[k];
    if (distance(mean, vec3f(samples[3u * s], samples[3u * s + 1u], samples[3u * s + 2u])) >= params.reach) { continue; }
    if (gaussians[i].opacity > params.minOpacity && all(gaussians[i].scale < vec3f(params.maxSize))) { atomicStore(&covered[s], 1u); }
  }
}
