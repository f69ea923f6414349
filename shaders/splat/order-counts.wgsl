// Puts the tile counts in depth order. Their scan gives each splat a run of slots, one for each of its pairs.
@group(0) @binding(1) var<storage, read> visibleCount: u32;
@group(0) @binding(2) var<storage, read> order: array<u32>;
@group(0) @binding(3) var<storage, read> tileCounts: array<u32>;
@group(0) @binding(4) var<storage, read_write> slotEnds: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let rank = flat_index(id, groups);
  if (rank < visibleCount) { slotEnds[rank] = tileCounts[order[rank]]; }
}
