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

fn find_tile(i: u32) -> Tile {
  let view = view_of_tile(i);
  let across = tile_grid(view.size).x;
  let origin = vec2u((i - view.firstTile) % across, (i - view.firstTile) / across) * TILE_SIZE;
  let firstPixel = view.firstPixel + origin.y * view.size.x + origin.x;
  return Tile(first_pair(i), first_pair(i + 1u), origin, view.size, firstPixel, drawnIn[i], i);
}

// Threads that run in step all wait for the longest list, so each block of tiles is put in order of length.
const BLOCK = 128u;
var<workgroup> priorities: array<u32, BLOCK>;

@compute @workgroup_size(BLOCK)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = team_index(group, groups) * BLOCK;
  var tile = Tile();
  if (first + lane < params.tileCount) { tile = find_tile(first + lane); }
  let pairs = tile.end - tile.start;
  let priority = pairs * BLOCK + (BLOCK - 1u - lane);
  priorities[lane] = priority;
  workgroupBarrier();
  if (first + lane >= params.tileCount) { return; }
  var place = first;
  for (var other = 0u; other < BLOCK; other++) { place += u32(priorities[other] > priority); }
  tiles[place] = tile;
  if (pairs > 0u) { drawnIn[tile.index] = 1u; }
  if (pairs > params.stretches * STRETCH_PAIRS) { atomicMax(&shortfall.tilePairs, pairs); }
}
