// Writes the pairs in depth order, so that a stable sort by tile alone finishes the job.
@group(0) @binding(6) var<storage, read> splats: array<Splat>;
@group(0) @binding(7) var<storage, read_write> pairTiles: array<u32>;
@group(0) @binding(8) var<storage, read_write> owners: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= thisRound.splats) { return; }
  let slots = slots_of(i);
  if (slots.x == slots.y) { return; }
  let rank = thisRound.firstRank + i;
  let splat = splats[rank];
  let view = view_of_splat(order[rank]);
  let rows = tile_rows(splat, view);
  var slot = slots.x;
  // The count came from another kernel, which may round otherwise: stay within the slots, and fill them all.
  for (var row = rows.x; row < rows.y; row++) {
    let tiles = tiles_in_row(splat, view, row);
    for (var tile = tiles.x; tile < tiles.y && slot < slots.y; tile++) {
      pairTiles[slot] = tile;
      owners[slot] = rank;
      slot++;
    }
  }
  for (; slot < slots.y; slot++) {
    pairTiles[slot] = params.tileCount;
    owners[slot] = rank;
  }
}
