@group(0) @binding(1) var<storage, read> views: array<View>;

// The last view that starts at or before both a splat and a tile.
fn find_view(splat: u32, tile: u32) -> View {
  var low = 0u;
  var high = params.viewCount;
  while (high - low > 1u) {
    let middle = (low + high) / 2u;
    if (views[middle].firstSplat <= splat && views[middle].firstTile <= tile) { low = middle; } else { high = middle; }
  }
  return views[low];
}

fn view_of_splat(splat: u32) -> View {
  return find_view(splat, 0xffffffffu);
}

fn view_of_tile(tile: u32) -> View {
  return find_view(0xffffffffu, tile);
}
