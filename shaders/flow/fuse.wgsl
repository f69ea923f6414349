// Fuses the views' velocities. A rule adds: fn weight(ballot: Ballot, view: u32) -> f32

// One number of the latent, on which the views vote.
struct Ballot {
  // How many vote. They are in the order of selection, so view 0 is the anchor unless the schedule left it out.
  views: u32,
  // From noise at 0 to the shape at 1.
  t: f32,
  row: u32,
  channel: u32,
  channels: u32,
  // A bit for each view that measured the object in this number's cell (Eq. 7).
  observers: u32,
}

fn velocity(ballot: Ballot, view: u32) -> f32 {
  return velocity_in(ballot, view, ballot.channel);
}

// The same in another channel, for a rule that compares whole vectors.
fn velocity_in(ballot: Ballot, view: u32, channel: u32) -> f32 {
  return velocities[view * params.count + ballot.row * ballot.channels + channel];
}

fn observed_by(ballot: Ballot, view: u32) -> bool {
  return extractBits(ballot.observers, view, 1u) == 1u;
}

struct Params {
  // Numbers in the tensor.
  count: u32,
  channels: u32,
  views: u32,
  t: f32,
  // Where each view's bits start in `observed`.
  firstWords: array<vec4u, 3>,
}

// As in fuse.ts.
const KEPT_UNIT = 255.0;

@group(0) @binding(0) var<uniform> params: Params;
// View after view.
@group(0) @binding(1) var<storage, read> velocities: array<f32>;
@group(0) @binding(2) var<storage, read> cells: array<u32>;
@group(0) @binding(3) var<storage, read> observed: array<u32>;
@group(0) @binding(4) var<storage, read_write> fused: array<f32>;
// As `velocities`: each weight over its ballot's greatest.
@group(0) @binding(5) var<storage, read_write> votes: array<f32>;
// The sum of each view's votes.
@group(0) @binding(6) var<storage, read_write> kept: array<atomic<u32>>;

fn fuse(ballot: Ballot) {
  let i = ballot.row * ballot.channels + ballot.channel;
  var greatest = 0.0;
  for (var view = 0u; view < params.views; view++) {
    let given = weight(ballot, view);
    // A NaN fails the comparison too.
    let taken = select(0.0, min(given, 1e30), given > 0.0);
    votes[view * params.count + i] = taken;
    greatest = max(greatest, taken);
  }

  // Eq. 4, 9 and 11. Where a rule rejects every view, the first one stands.
  var sum = 0.0;
  var total = 0.0;
  for (var view = 0u; view < params.views; view++) {
    let vote = select(f32(view == 0u), votes[view * params.count + i] / greatest, greatest > 0.0);
    votes[view * params.count + i] = vote;
    sum += vote * velocity(ballot, view);
    total += vote;
  }
  fused[i] = sum / total;
}

// A thread a row, so that few contend for `kept`.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let row = flat_index(id, groups);
  let first = row * params.channels;
  if (first >= params.count) { return; }
  var observers = 0u;
  for (var view = 0u; view < params.views; view++) {
    let word = observed[params.firstWords[view / 4u][view % 4u] + cells[row] / 32u];
    observers |= extractBits(word, cells[row] % 32u, 1u) << view;
  }
  for (var channel = 0u; channel < params.channels; channel++) {
    fuse(Ballot(params.views, params.t, row, channel, params.channels, observers));
  }
  for (var view = 0u; view < params.views; view++) {
    var sum = 0.0;
    for (var channel = 0u; channel < params.channels; channel++) { sum += votes[view * params.count + first + channel]; }
    atomicAdd(&kept[view], u32(round(sum * KEPT_UNIT)));
  }
}
