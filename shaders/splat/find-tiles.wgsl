// Finds each tile's pixels and its part of the sorted pairs.
@group(0) @binding(3) var<storage, read> thisRound: Round;
@group(0) @binding(4) var<storage, read> pairTiles: array<u32>;
@group(0) @binding(5) var<storage, read_write> tiles: array<Tile>;
@group(0) @binding(6) var<storage, read_write> drawnIn: array<u32>;
@group(0) @binding(7) var<storage, read_write> shortfall: Shortfall;

fn first_pair(tile: u32) -> u32 {
  let key = open_before(tile);
  var low = 0u;
  var high = thisRound.pairs;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (pairTiles[middle] < key) { low = middle + 1u; } else { high = middle; }
  }
  return low;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.tileCount) { return; }
  let view = view_of_tile(i);
  let across = tile_grid(view.size).x;
  let origin = vec2u((i - view.firstTile) % across, (i - view.firstTile) / across) * TILE_SIZE;
  let start = first_pair(i);
  let end = first_pair(i + 1u);
  tiles[i] = Tile(start, end, origin, view.size, view.firstPixel + origin.y * view.size.x + origin.x, drawnIn[i]);
  if (start < end) { drawnIn[i] = 1u; }
  if (end - start > params.stretches * STRETCH_PAIRS) { atomicMax(&shortfall.tilePairs, end - start); }
}
