// A team shares a run, which suits a GPU: neighbouring threads read neighbouring keys, and the counters are shared.
var<workgroup> tallies: array<atomic<u32>, MAX_DIGITS>;
var<workgroup> ends: array<u32, MAX_DIGITS>;
// For each digit, a bit for each thread that holds it.
var<workgroup> holders: array<atomic<u32>, MAX_DIGITS>;

@compute @workgroup_size(TEAM_SIZE)
fn tally(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let run = team_index(group, groups);
  let runs = run_count();
  if (run == 0u && lane == 0u) { histogramSize = runs * params.digits; }
  if (run >= runs) { return; }
  let end = run_end(run);
  for (var i = run * RUN + lane; i < end; i += TEAM_SIZE) { atomicAdd(&tallies[digit_of(keys[i])], 1u); }
  workgroupBarrier();
  for (var digit = lane; digit < params.digits; digit += TEAM_SIZE) { histogram[digit * runs + run] = atomicLoad(&tallies[digit]); }
}

@compute @workgroup_size(TEAM_SIZE)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let run = team_index(group, groups);
  let runs = run_count();
  if (run >= runs) { return; }
  for (var digit = lane; digit < params.digits; digit += TEAM_SIZE) { ends[digit] = histogram[digit * runs + run]; }
  let end = run_end(run);
  for (var after = (run + 1u) * RUN; after > run * RUN; after -= TEAM_SIZE) {
    let i = after - TEAM_SIZE + lane;
    let key = keys[min(i, end - 1u)];
    let digit = digit_of(key);
    if (i < end) { atomicOr(&holders[digit], 1u << lane); }
    workgroupBarrier();
    let peers = atomicLoad(&holders[digit]);
    let place = ends[digit] - countOneBits(peers >> lane);
    workgroupBarrier();
    if (i < end) {
      sortedKeys[place] = key;
      sortedValues[place] = value_at(i);
      if (firstTrailingBit(peers) == lane) {
        ends[digit] = place;
        atomicStore(&holders[digit], 0u);
      }
    }
    workgroupBarrier();
  }
}
