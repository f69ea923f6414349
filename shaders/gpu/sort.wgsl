// One digit of a stable radix sort. A thread counts a run of keys, and after a scan moves that run in order.
struct Params {
  limit: u32,
  shift: u32,
  digits: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> count: u32;
@group(0) @binding(2) var<storage, read> keys: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<u32>;
// By digit, then by run.
@group(0) @binding(4) var<storage, read_write> histogram: array<u32>;
@group(0) @binding(5) var<storage, read_write> histogramSize: u32;
@group(0) @binding(6) var<storage, read_write> sortedKeys: array<u32>;
@group(0) @binding(7) var<storage, read_write> sortedValues: array<u32>;

fn digit_of(key: u32) -> u32 {
  return (key >> params.shift) & (params.digits - 1u);
}

@compute @workgroup_size(GROUP_SIZE)
fn tally(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let run = flat_index(id, groups);
  let size = min(count, params.limit);
  let runs = (size + RUN - 1u) / RUN;
  if (run == 0u) { histogramSize = runs * params.digits; }
  if (run >= runs) { return; }
  var tallies: array<u32, MAX_DIGITS>;
  let end = min(size, (run + 1u) * RUN);
  for (var i = run * RUN; i < end; i++) { tallies[digit_of(keys[i])]++; }
  for (var digit = 0u; digit < params.digits; digit++) { histogram[digit * runs + run] = tallies[digit]; }
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let run = flat_index(id, groups);
  let size = min(count, params.limit);
  let runs = (size + RUN - 1u) / RUN;
  if (run >= runs) { return; }
  // The scan is inclusive, so it gives each digit's end, and the run is walked backward.
  var ends: array<u32, MAX_DIGITS>;
  for (var digit = 0u; digit < params.digits; digit++) { ends[digit] = histogram[digit * runs + run]; }
  for (var i = min(size, (run + 1u) * RUN); i > run * RUN; i--) {
    let key = keys[i - 1u];
    let place = ends[digit_of(key)] - 1u;
    ends[digit_of(key)] = place;
    sortedKeys[place] = key;
    sortedValues[place] = values[i - 1u];
  }
}
