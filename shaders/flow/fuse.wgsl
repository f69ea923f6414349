struct Params {
  // Numbers in the tensor.
  count: u32,
  channels: u32,
  views: u32,
  combination: u32,
  dt: f32,
}

// As in COMBINATIONS in fusion-rules.ts.
const MEAN = 0u;
const ANCHOR_WHERE_OBSERVED = 2u;
const ANCHOR_EVERYWHERE = 3u;

@group(0) @binding(0) var<uniform> params: Params;
// View after view, the anchor first.
@group(0) @binding(1) var<storage, read> velocities: array<f32>;
@group(0) @binding(2) var<storage, read> cells: array<u32>;
@group(0) @binding(3) var<storage, read> observed: array<u32>;
@group(0) @binding(4) var<storage, read_write> state: array<f32>;
// For each view, the numbers in which it was averaged. They are counted only where there are several views.
@group(0) @binding(5) var<storage, read_write> kept: array<atomic<u32>>;

fn anchor_decides(row: u32) -> bool {
  if (params.combination != ANCHOR_WHERE_OBSERVED) { return params.combination == ANCHOR_EVERYWHERE; }
  return extractBits(observed[cells[row] / 32u], cells[row] % 32u, 1u) == 1u;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  var votes = 0.0;
  for (var view = 0u; view < params.views; view++) { votes += sign(velocities[view * params.count + i]); }
  // Eq. 8 and 10. A tied vote would leave nobody to average, so it too goes to the anchor.
  let winner = sign(select(votes, velocities[i], votes == 0.0 || anchor_decides(i / params.channels)));

  // Eq. 9 and 11.
  var sum = 0.0;
  var agreeing = 0.0;
  for (var view = 0u; view < params.views; view++) {
    let velocity = velocities[view * params.count + i];
    if (params.combination == MEAN || sign(velocity) == winner) {
      sum += velocity;
      agreeing += 1.0;
      if (params.views > 1u) { atomicAdd(&kept[view], 1u); }
    }
  }
  // Eq. 5.
  state[i] += params.dt * sum / agreeing;
}
