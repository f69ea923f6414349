// For the passes that give a thread to each splat of a round.
@group(0) @binding(3) var<storage, read> thisRound: Round;
@group(0) @binding(4) var<storage, read> slotEnds: array<u32>;
@group(0) @binding(5) var<storage, read> order: array<u32>;

// The first slot of the round's `i`th splat, and one past its last.
fn slots_of(i: u32) -> vec2u {
  return vec2u(select(0u, slotEnds[max(i, 1u) - 1u], i > 0u), slotEnds[i]);
}
