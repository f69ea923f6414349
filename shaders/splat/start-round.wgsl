// Takes from the queue as many of the projected splats as there are slots for.
@group(0) @binding(3) var<storage, read> slotEnds: array<u32>;
@group(0) @binding(4) var<storage, read_write> queue: Queue;
@group(0) @binding(5) var<storage, read_write> thisRound: Round;
@group(0) @binding(6) var<storage, read_write> shortfall: Shortfall;

fn pairs_of_first(splats: u32) -> u32 {
  return select(0u, slotEnds[max(splats, 1u) - 1u], splats > 0u);
}

@compute @workgroup_size(1)
fn main() {
  if (open_before(params.tileCount) == 0u) { queue.undrawn = 0u; }
  let projected = min(queue.undrawn, params.roundSplats);
  var taken = 0u;
  var tooMany = projected + 1u;
  while (tooMany - taken > 1u) {
    let middle = (taken + tooMany) / 2u;
    if (pairs_of_first(middle) <= params.roundPairs) { taken = middle; } else { tooMany = middle; }
  }
  thisRound = Round(pairs_of_first(taken), queue.total - queue.undrawn, taken);
  queue.undrawn -= taken;
  atomicMax(&shortfall.roundPairs, pairs_of_first(projected));
  if (params.isLastRound != 0u) { atomicMax(&shortfall.undrawnSplats, queue.undrawn); }
}
