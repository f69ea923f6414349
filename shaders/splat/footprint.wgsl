// The tiles in which a splat reaches MIN_ALPHA, a row of tiles at a time. Spans are a first and one past a last.

// The s^2 + t^2 at which alpha falls to MIN_ALPHA.
fn splat_reach(splat: Splat) -> f32 {
  return max(0.0, splat.logOpacity - log2(MIN_ALPHA));
}

// The tiles along one axis that hold a pixel centre between `low` and `high`.
fn tile_span(low: f32, high: f32, pixels: u32, tileSize: u32) -> vec2u {
  let span = vec2u(clamp(vec2f(ceil(low - 0.5), floor(high + 0.5)), vec2f(0.0), vec2f(f32(pixels))));
  return select(vec2u(0u), (span + vec2u(0u, tileSize - 1u)) / tileSize, span.x < span.y);
}

fn tile_rows(splat: Splat, view: View) -> vec2u {
  let height = sqrt(splat_reach(splat)) / splat.steepness.y;
  return tile_span(splat.centre.y - height, splat.centre.y + height, view.size.y, TILE_HEIGHT);
}

// As numbers of open tiles.
fn tiles_in_row(splat: Splat, view: View, row: u32) -> vec2u {
  let reach = splat_reach(splat);
  let top = f32(row * TILE_HEIGHT) + 0.5 - splat.centre.y;
  // The ellipse is widest to the right at this y, and to the left at its negative.
  let lean = splat.shear * splat.steepness.x / splat.steepness.y;
  let widest = lean * sqrt(reach / (1.0 + lean * lean)) / splat.steepness.y;
  let y = clamp(vec2f(-widest, widest), vec2f(top), vec2f(top + f32(TILE_HEIGHT - 1u)));
  let t = splat.steepness.y * y;
  let halfWidth = sqrt(max(vec2f(0.0), reach - t * t)) / splat.steepness.x;
  let x = splat.centre.x + splat.shear * y + vec2f(-1.0, 1.0) * halfWidth;
  let tiles = view.firstTile + row * tile_grid(view.size).x + tile_span(x.x, x.y, view.size.x, TILE_WIDTH);
  return vec2u(open_before(tiles.x), open_before(tiles.y));
}
