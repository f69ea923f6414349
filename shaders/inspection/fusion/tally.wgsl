// Sums up, in each cell, the velocities and the votes that flow/fuse.wgsl used. `Tally` in fusion-trace.ts names the planes.
struct Params {
  cells: u32,
  // Numbers in the tensor.
  count: u32,
  channels: u32,
  // All of the object's, and those that voted.
  sources: u32,
  views: u32,
  sourceOfView: array<vec4u, 3>,
  timeLeft: f32,
  // For `quantise`.
  steps: f32,
  fullVote: f32,
  distanceScale: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> velocities: array<f32>;
@group(0) @binding(2) var<storage, read> votes: array<f32>;
@group(0) @binding(3) var<storage, read> fused: array<f32>;
// A cell's rows are rows[starts[cell]] up to rows[starts[cell + 1]].
@group(0) @binding(4) var<storage, read> starts: array<u32>;
@group(0) @binding(5) var<storage, read> rows: array<u32>;
// Planes: the disagreement, each source's dissent, and each source's rejected share.
@group(0) @binding(6) var<storage, read_write> sums: array<f32>;
@group(0) @binding(7) var<storage, read_write> bytes: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn add(@builtin(global_invocation_id) id: vec3u) {
  let cell = id.x;
  if (cell >= params.cells || starts[cell] == starts[cell + 1u]) { return; }
  var variance = 0.0;
  var dissent = array<f32, 12>();
  var rejected = array<f32, 12>();
  for (var place = starts[cell]; place < starts[cell + 1u]; place++) {
    for (var channel = 0u; channel < params.channels; channel++) {
      let i = rows[place] * params.channels + channel;
      var moments = vec2f(0.0);
      for (var view = 0u; view < params.views; view++) {
        let away = velocities[view * params.count + i] - fused[i];
        moments += vec2f(away, away * away) / f32(params.views);
        dissent[view] += away * away;
        rejected[view] += 1.0 - votes[view * params.count + i];
      }
      variance += max(moments.y - moments.x * moments.x, 0.0);
    }
  }
  let numbers = f32((starts[cell + 1u] - starts[cell]) * params.channels);
  sums[cell] += params.timeLeft * sqrt(variance / numbers);
  for (var view = 0u; view < params.views; view++) {
    let plane = 1u + params.sourceOfView[view / 4u][view % 4u];
    sums[plane * params.cells + cell] += params.timeLeft * sqrt(dissent[view] / numbers);
    sums[(plane + params.sources) * params.cells + cell] += rejected[view] / numbers;
  }
}

// A thread a word.
@compute @workgroup_size(GROUP_SIZE)
fn quantise(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&bytes)) { return; }
  var levels = vec4f(0.0);
  for (var k = 0u; k < 4u; k++) {
    let i = id.x * 4u + k;
    let mean = sums[i] / params.steps;
    levels[k] = select(mean * params.fullVote, sqrt(mean) * params.distanceScale, i / params.cells <= params.sources);
  }
  bytes[id.x] = pack4x8unorm(levels / 255.0);
}
