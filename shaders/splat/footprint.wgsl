// The tiles in which a splat reaches MIN_ALPHA, a row of tiles at a time. Ranges are a first and one past a last.

// The squared Mahalanobis length at which alpha falls to MIN_ALPHA.
fn splat_reach(splat: Splat) -> f32 {
  return 2.0 * log(splat.opacity / MIN_ALPHA);
}

// The tiles along one axis that hold a pixel centre between `low` and `high`.
fn tile_span(low: f32, high: f32, pixels: u32, tileSize: u32) -> vec2u {
  let span = vec2u(clamp(vec2f(ceil(low - 0.5), floor(high + 0.5)), vec2f(0.0), vec2f(f32(pixels))));
  return select(vec2u(0u), (span + vec2u(0u, tileSize - 1u)) / tileSize, span.x < span.y);
}

fn tile_rows(splat: Splat, reach: f32, size: vec2u) -> vec2u {
  let height = sqrt(reach / splat.sharpness.y);
  return tile_span(splat.centre.y - height, splat.centre.y + height, size.y, TILE_HEIGHT);
}

fn tile_columns(splat: Splat, reach: f32, size: vec2u, row: u32) -> vec2u {
  let top = f32(row * TILE_HEIGHT) + 0.5 - splat.centre.y;
  // The ellipse is widest to the right at this y, and to the left at its negative.
  let lean = splat.shear / splat.sharpness.y;
  let widest = lean * sqrt(reach / (1.0 / splat.sharpness.x + splat.shear * lean));
  let y = clamp(vec2f(-widest, widest), vec2f(top), vec2f(top + f32(TILE_HEIGHT - 1u)));
  let halfWidth = sqrt(max(vec2f(0.0), reach - splat.sharpness.y * y * y) / splat.sharpness.x);
  let x = splat.centre.x + splat.shear * y + vec2f(-1.0, 1.0) * halfWidth;
  return tile_span(x.x, x.y, size.x, TILE_WIDTH);
}
