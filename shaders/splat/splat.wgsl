// What the rasterizer's passes share. A splat is a Gaussian in one view; a pair is a splat in one tile.
struct Params {
  viewCount: u32,
  splatCount: u32,
  tileCount: u32,
  pairCapacity: u32,
  dilation: f32,
  // The backward pass takes the pairs a band at a time: this is the band's first, and one past its last.
  band: vec2u,
}

@group(0) @binding(0) var<uniform> params: Params;

// The cut-offs of the original 3D Gaussian splatting, so that its files look the same here.
const MIN_ALPHA = 1.0 / 255.0;
const MAX_ALPHA = 0.99;
const MIN_TRANSMITTANCE = 1e-4;

struct Splat {
  centre: vec2f,
  // The change in depth for a pixel's step, which keeps a flat Gaussian on its plane.
  slope: vec2f,
  // The inverse covariance as a completed square, which stays exact for long, thin splats:
  // an offset (x, y) has the squared Mahalanobis length sharpness.x (x - shear y)^2 + sharpness.y y^2.
  sharpness: vec2f,
  shear: f32,
  opacity: f32,
  color: vec3f,
  depth: f32,
}

struct Counts {
  // What is drawn.
  pairs: u32,
  splats: u32,
  // The most pairs that any pass has asked for.
  demand: u32,
}

struct Tile {
  // Its part of the sorted pairs.
  start: u32,
  end: u32,
  // Its corner in its view, that pixel's index, and the view's size.
  origin: vec2u,
  viewSize: vec2u,
  firstPixel: u32,
  // The pair at which the next band of the backward pass starts.
  cursor: u32,
}

// A pair's share of its splat's gradient: sums over the tile's pixels. There, g and h are the gradients
// of the loss to log alpha and to depth, and e is the inverse covariance times the pixel's offset.
struct PairGradient {
  v_color: vec3f,
  g: f32,
  gee: vec3f,
  h: f32,
  ge: vec2f,
  he: vec2f,
}

// Set on a pair's owner while its PairGradient holds something, which saves writing zeros.
const HAS_GRADIENT = 0x80000000u;

const TILE_SIZE = vec2u(TILE_WIDTH, TILE_HEIGHT);
// A thread takes its tile's pixels four at a time, along a row.
const QUADS = TILE_WIDTH * TILE_HEIGHT / 4u;

fn quad_corner(quad: u32) -> vec2u {
  return vec2u(quad * 4u % TILE_WIDTH, quad * 4u / TILE_WIDTH);
}

fn tile_grid(size: vec2u) -> vec2u {
  return (size + TILE_SIZE - 1u) / TILE_SIZE;
}

fn quad_inside(tile: Tile, quad: u32) -> vec4<bool> {
  let xy = tile.origin + quad_corner(quad);
  return (xy.x + vec4u(0u, 1u, 2u, 3u) < vec4u(tile.viewSize.x)) & vec4<bool>(xy.y < tile.viewSize.y);
}

fn quad_first_pixel(tile: Tile, quad: u32) -> u32 {
  return tile.firstPixel + dot(quad_corner(quad), vec2u(1u, tile.viewSize.x));
}

// A splat at four pixels.
struct Fragments {
  alpha: vec4f,
  depth: vec4f,
  ex: vec4f,
  ey: vec4f,
}

fn shade(splat: Splat, tile: Tile, quad: u32, transmittance: vec4f) -> Fragments {
  let offset = vec2f(tile.origin + quad_corner(quad)) + 0.5 - splat.centre;
  let x = offset.x + vec4f(0.0, 1.0, 2.0, 3.0);
  let sheared = x - splat.shear * offset.y;
  let ex = splat.sharpness.x * sheared;
  let down = splat.sharpness.y * offset.y;
  let alpha = splat.opacity * exp(-0.5 * (ex * sheared + down * offset.y));
  let counts = (alpha >= vec4f(MIN_ALPHA)) & (transmittance >= vec4f(MIN_TRANSMITTANCE));
  return Fragments(
    select(vec4f(0.0), min(alpha, vec4f(MAX_ALPHA)), counts),
    splat.slope.x * x + (splat.depth + splat.slope.y * offset.y),
    ex,
    down - splat.shear * ex,
  );
}

fn crosses_half(before: vec4f, after: vec4f) -> vec4<bool> {
  return (before > vec4f(0.5)) & (after <= vec4f(0.5));
}
