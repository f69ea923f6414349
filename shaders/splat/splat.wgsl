// What the rasterizer's passes share. A splat is a Gaussian in one view, and its rank is its place in depth order.
// A pair is a splat in one tile, and its slot is its place when a round's pairs are listed by rank.
struct Params {
  viewCount: u32,
  splatCount: u32,
  tileCount: u32,
  dilation: f32,
  // The most splats and pairs that a round takes, and the dispatches in which it is blended.
  roundSplats: u32,
  roundPairs: u32,
  stretches: u32,
  // Which of those dispatches this is.
  stretch: u32,
  isLastRound: u32,
}

@group(0) @binding(0) var<uniform> params: Params;

// The cut-offs of the original 3D Gaussian splatting, so that its files look the same here.
const MIN_ALPHA = 1.0 / 255.0;
const MAX_ALPHA = 0.99;
const MIN_TRANSMITTANCE = 1e-4;
const NEAR = 0.01;

// At an offset (x, y) from the centre, alpha is 2^(logOpacity - s^2 - t^2), where s = steepness.x (x - shear y)
// and t = steepness.y y. Unlike the inverse covariance, this form stays exact for long, thin splats.
struct Splat {
  centre: vec2f,
  // The change in depth for a pixel's step, which keeps a flat Gaussian on its plane.
  slope: vec2f,
  steepness: vec2f,
  shear: f32,
  logOpacity: f32,
  color: vec3f,
  depth: f32,
}

// s^2 + t^2 for each unit of squared Mahalanobis length.
const FALLOFF = 0.5 / log(2.0);

// The splats in view.
struct Queue {
  undrawn: u32,
  total: u32,
}

struct Round {
  pairs: u32,
  firstRank: u32,
  splats: u32,
}

// What the host must allow for, if the drawing was not finished.
struct Shortfall {
  undrawnSplats: atomic<u32>,
  roundPairs: atomic<u32>,
  tilePairs: atomic<u32>,
}

// A tile in one round.
struct Tile {
  // Its part of the sorted pairs.
  start: u32,
  end: u32,
  // Its corner in its view, the view's size, and that corner's index.
  origin: vec2u,
  viewSize: vec2u,
  firstPixel: u32,
  // Whether an earlier round drew in it.
  resumes: u32,
  index: u32,
}

// A pair's share of its splat's gradient: sums over the tile's pixels, where g and h are the gradients of the loss
// to log alpha and to depth. The columns are (v_color, g), (g s^2, g s t, g t^2, h) and (g s, g t, h s, h t).
alias PairGradient = mat3x4f;

// Set on a pair's owner while its PairGradient holds something, which saves writing zeros.
const HAS_GRADIENT = 0x80000000u;

const TILE_SIZE = vec2u(TILE_WIDTH, TILE_HEIGHT);

fn tile_grid(size: vec2u) -> vec2u {
  return (size + TILE_SIZE - 1u) / TILE_SIZE;
}
