// Checks that the pairs fit. If they do not, none is drawn, and `demand` tells the host how many to allow for.
@group(0) @binding(1) var<storage, read> visibleCount: u32;
@group(0) @binding(2) var<storage, read> slotEnds: array<u32>;
@group(0) @binding(3) var<storage, read_write> counts: Counts;

@compute @workgroup_size(1)
fn main() {
  let pairs = select(0u, slotEnds[max(visibleCount, 1u) - 1u], visibleCount > 0u);
  let fits = pairs <= params.pairCapacity;
  counts = Counts(select(0u, pairs, fits), select(0u, visibleCount, fits), max(counts.demand, pairs));
}
