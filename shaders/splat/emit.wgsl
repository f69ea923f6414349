// Writes the pairs in depth order, so that a stable sort by tile alone finishes the job.
@group(0) @binding(2) var<storage, read> counts: Counts;
@group(0) @binding(3) var<storage, read> order: array<u32>;
@group(0) @binding(4) var<storage, read> slotEnds: array<u32>;
@group(0) @binding(5) var<storage, read> splats: array<Splat>;
@group(0) @binding(6) var<storage, read_write> pairTiles: array<u32>;
@group(0) @binding(7) var<storage, read_write> pairSlots: array<u32>;
@group(0) @binding(8) var<storage, read_write> owners: array<u32>;

fn emit(slot: u32, tile: u32, owner: u32) {
  pairTiles[slot] = tile;
  pairSlots[slot] = slot;
  owners[slot] = owner;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let rank = flat_index(id, groups);
  if (rank >= counts.splats) { return; }
  let owner = order[rank];
  let splat = splats[owner];
  let view = view_of_splat(owner);
  let reach = splat_reach(splat);
  let rows = tile_rows(splat, reach, view.size);
  var slot = select(0u, slotEnds[max(rank, 1u) - 1u], rank > 0u);
  // The count came from another kernel, which may round otherwise: stay within the slots, and fill them all.
  let end = slotEnds[rank];
  for (var row = rows.x; row < rows.y; row++) {
    let columns = tile_columns(splat, reach, view.size, row);
    for (var column = columns.x; column < columns.y && slot < end; column++) {
      emit(slot, view.firstTile + row * tile_grid(view.size).x + column, owner);
      slot++;
    }
  }
  for (; slot < end; slot++) { emit(slot, params.tileCount, owner); }
}
