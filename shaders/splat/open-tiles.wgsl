// A tile is closed once all of its pixels are opaque, and later rounds give it no pairs. The open tiles are
// numbered in order, so those among a span of tiles are a span of numbers.
@group(0) @binding(2) var<storage, read> closedBefore: array<u32>;

fn open_before(tile: u32) -> u32 {
  return tile - closedBefore[tile];
}
