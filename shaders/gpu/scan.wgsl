// One level of an inclusive prefix sum. A thread walks a run of values by itself, so nothing waits on anything.
struct Params {
  limit: u32,
  level: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> count: u32;
@group(0) @binding(2) var<storage, read_write> values: array<u32>;
@group(0) @binding(3) var<storage, read_write> sums: array<u32>;

fn run_range(run: u32) -> vec2u {
  var size = min(count, params.limit);
  for (var level = 0u; level < params.level; level++) { size = (size + RUN - 1u) / RUN; }
  return min(vec2u(run, run + 1u) * RUN, vec2u(size));
}

fn saturating_add(a: u32, b: u32) -> u32 {
  return a + min(b, ~a);
}

@compute @workgroup_size(GROUP_SIZE)
fn reduce(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let run = flat_index(id, groups);
  let range = run_range(run);
  if (range.x == range.y) { return; }
  var sum = 0u;
  for (var i = range.x; i < range.y; i++) { sum = saturating_add(sum, values[i]); }
  sums[run] = sum;
}

@compute @workgroup_size(GROUP_SIZE)
fn spread(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let run = flat_index(id, groups);
  let range = run_range(run);
  if (range.x == range.y) { return; }
  var sum = 0u;
  if (run > 0u) { sum = sums[run - 1u]; }
  for (var i = range.x; i < range.y; i++) {
    sum = saturating_add(sum, values[i]);
    values[i] = sum;
  }
}
