// What both directions of the blend share. They take a tile's pixels four at a time, along a row.
@group(0) @binding(1) var<storage, read> tiles: array<Tile>;
@group(0) @binding(2) var<storage, read> pairSlots: array<u32>;
@group(0) @binding(3) var<storage, read_write> owners: array<u32>;
@group(0) @binding(4) var<storage, read> splats: array<Splat>;
// Each pixel's transmittance, and for the backward pass its `behind`, from one dispatch to the next.
@group(0) @binding(5) var<storage, read_write> carried: array<vec2f>;

const QUADS = TILE_WIDTH * TILE_HEIGHT / 4u;

// The tile with only the pairs that this dispatch takes, which may be none.
fn tile_stretch(index: u32) -> Tile {
  if (index >= params.tileCount) { return Tile(); }
  var tile = tiles[index];
  tile.start = min(tile.end, tile.start + params.stretch * STRETCH_PAIRS);
  tile.end = min(tile.end, tile.start + STRETCH_PAIRS);
  tile.resumes |= params.stretch;
  return tile;
}

fn is_last_dispatch() -> bool {
  return params.isLastRound != 0u && params.stretch + 1u == params.stretches;
}

fn quad_corner(quad: u32) -> vec2u {
  return vec2u(quad * 4u % TILE_WIDTH, quad * 4u / TILE_WIDTH);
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
  s: vec4f,
  t: f32,
}

fn shade(splat: Splat, tile: Tile, quad: u32, transmittance: vec4f) -> Fragments {
  let offset = vec2f(tile.origin) + 0.5 - splat.centre + vec2f(quad_corner(quad));
  let steps = vec4f(0.0, 1.0, 2.0, 3.0);
  let s = splat.steepness.x * (offset.x - splat.shear * offset.y) + splat.steepness.x * steps;
  let t = splat.steepness.y * offset.y;
  let alpha = exp2(splat.logOpacity - t * t - s * s);
  let counts = (alpha >= vec4f(MIN_ALPHA)) & (transmittance >= vec4f(MIN_TRANSMITTANCE));
  let depth = splat.depth + dot(splat.slope, offset) + splat.slope.x * steps;
  return Fragments(select(vec4f(0.0), min(alpha, vec4f(MAX_ALPHA)), counts), depth, s, t);
}

fn crosses_half(before: vec4f, after: vec4f) -> vec4<bool> {
  return (before > vec4f(0.5)) & (after <= vec4f(0.5));
}

fn is_opaque(transmittance: vec4f) -> bool {
  return all(transmittance < vec4f(MIN_TRANSMITTANCE));
}
