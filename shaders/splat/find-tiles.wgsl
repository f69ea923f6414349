// Finds each tile's pixels and its part of the sorted pairs.
@group(0) @binding(2) var<storage, read> counts: Counts;
@group(0) @binding(3) var<storage, read> pairTiles: array<u32>;
@group(0) @binding(4) var<storage, read_write> tiles: array<Tile>;

fn first_pair(tile: u32) -> u32 {
  var low = 0u;
  var high = counts.pairs;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (pairTiles[middle] < tile) { low = middle + 1u; } else { high = middle; }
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
  tiles[i] = Tile(first_pair(i), first_pair(i + 1u), origin, view.size, view.firstPixel + origin.y * view.size.x + origin.x, 0u);
}
