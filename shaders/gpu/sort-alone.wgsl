// A thread takes a run by itself, which suits a CPU: its counters stay in the cache, and nothing waits.
@compute @workgroup_size(GROUP_SIZE)
fn tally(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let run = flat_index(id, groups);
  let runs = run_count();
  if (run == 0u) { histogramSize = runs * params.digits; }
  if (run >= runs) { return; }
  var tallies: array<u32, MAX_DIGITS>;
  let end = run_end(run);
  for (var i = run * RUN; i < end; i++) { tallies[digit_of(keys[i])]++; }
  for (var digit = 0u; digit < params.digits; digit++) { histogram[digit * runs + run] = tallies[digit]; }
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let run = flat_index(id, groups);
  let runs = run_count();
  if (run >= runs) { return; }
  var ends: array<u32, MAX_DIGITS>;
  for (var digit = 0u; digit < params.digits; digit++) { ends[digit] = histogram[digit * runs + run]; }
  for (var i = run_end(run); i > run * RUN; i--) {
    let key = keys[i - 1u];
    let place = ends[digit_of(key)] - 1u;
    ends[digit_of(key)] = place;
    sortedKeys[place] = key;
    sortedValues[place] = value_at(i - 1u);
  }
}
