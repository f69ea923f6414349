// One digit of a stable radix sort. A run of keys is counted, and after a scan it is moved in order.
// The scan is inclusive, so it gives each digit's end, and the run is moved from its last key to its first.
struct Params {
  limit: u32,
  shift: u32,
  digits: u32,
  // Whether each key's value is its place, in which case `values` is not read.
  numbered: u32,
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

fn value_at(i: u32) -> u32 {
  if (params.numbered != 0u) { return i; }
  return values[i];
}

fn run_count() -> u32 {
  return (min(count, params.limit) + RUN - 1u) / RUN;
}

fn run_end(run: u32) -> u32 {
  return min(min(count, params.limit), (run + 1u) * RUN);
}
