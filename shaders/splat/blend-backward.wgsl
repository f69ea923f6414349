// The gradient of the blend, for one band of slots. Each pair gets its own sums, so nothing is atomic.
//
// Let c be the dot product of a fragment's (colour, 1, depth) with the pixel's gradient. Then the loss
// changes with that fragment's alpha by T c - behind / (1 - alpha), where T is the transmittance before it,
// and `behind` is the blend of c over the fragments after it: the pixel's total, less what has been passed.
@group(0) @binding(1) var<storage, read_write> tiles: array<Tile>;
@group(0) @binding(2) var<storage, read> pairSlots: array<u32>;
@group(0) @binding(3) var<storage, read_write> owners: array<u32>;
@group(0) @binding(4) var<storage, read> splats: array<Splat>;
@group(0) @binding(5) var<storage, read> image: array<Pixel>;
@group(0) @binding(6) var<storage, read> v_image: array<Pixel>;
// Each pixel's transmittance and `behind`, from one band to the next.
@group(0) @binding(7) var<storage, read_write> carried: array<vec2f>;
@group(0) @binding(8) var<storage, read_write> v_pairs: array<PairGradient>;

struct Quad {
  transmittance: vec4f,
  behind: vec4f,
  v_red: vec4f,
  v_green: vec4f,
  v_blue: vec4f,
  v_opacity: vec4f,
  v_depth: vec4f,
  v_surfaceDepth: vec4f,
}

fn load_quad(tile: Tile, q: u32, resumes: bool) -> Quad {
  var quad: Quad;
  for (var k = 0u; k < 4u; k++) {
    if (!quad_inside(tile, q)[k]) { continue; }
    let index = quad_first_pixel(tile, q) + k;
    let pixel = image[index];
    let v = v_image[index];
    // A pixel with no gradient starts opaque, so that a tile of them stops at once.
    let matters = any(v.color != vec3f(0.0)) || any(vec3f(v.opacity, v.depth, v.surfaceDepth) != vec3f(0.0));
    var state = vec2f(f32(matters), dot(v.color, pixel.color) + v.opacity * pixel.opacity + v.depth * pixel.depth);
    if (resumes) { state = carried[index]; }
    quad.transmittance[k] = state.x;
    quad.behind[k] = state.y;
    quad.v_red[k] = v.color.r;
    quad.v_green[k] = v.color.g;
    quad.v_blue[k] = v.color.b;
    quad.v_opacity[k] = v.opacity;
    quad.v_depth[k] = v.depth;
    quad.v_surfaceDepth[k] = v.surfaceDepth;
  }
  return quad;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.tileCount) { return; }
  let tile = tiles[i];
  var pair = select(tile.cursor, tile.start, params.band.x == 0u);
  tiles[i].cursor = pair;
  if (pair == tile.end || pairSlots[pair] >= params.band.y) { return; }
  var quads: array<Quad, QUADS>;
  for (var q = 0u; q < QUADS; q++) { quads[q] = load_quad(tile, q, pair > tile.start); }

  while (pair < tile.end) {
    let slot = pairSlots[pair];
    if (slot >= params.band.y) { break; }
    let owner = owners[slot];
    let splat = splats[owner];
    // Zeroed by hand: Dawn was seen to keep the last turn's value in a bare `var` inside a loop.
    var sums = PairGradient();
    var clearest = vec4f(0.0);
    var touched = false;
    for (var q = 0u; q < QUADS; q++) {
      let quad = quads[q];
      let f = shade(splat, tile, q, quad.transmittance);
      let weight = quad.transmittance * f.alpha;
      let after = quad.transmittance - weight;
      let c = quad.v_red * splat.color.r + quad.v_green * splat.color.g + quad.v_blue * splat.color.b
        + quad.v_opacity + quad.v_depth * f.depth;
      let behind = quad.behind - weight * c;
      let g = select(vec4f(0.0), weight * c - behind * f.alpha / (1.0 - f.alpha), f.alpha < vec4f(MAX_ALPHA));
      let h = weight * quad.v_depth + select(vec4f(0.0), quad.v_surfaceDepth, crosses_half(quad.transmittance, after));
      let gx = g * f.ex;
      let gy = g * f.ey;
      sums.v_color += vec3f(dot(weight, quad.v_red), dot(weight, quad.v_green), dot(weight, quad.v_blue));
      sums.g += dot(g, vec4f(1.0));
      sums.h += dot(h, vec4f(1.0));
      sums.ge += vec2f(dot(gx, vec4f(1.0)), dot(gy, vec4f(1.0)));
      sums.he += vec2f(dot(h, f.ex), dot(h, f.ey));
      sums.gee += vec3f(dot(gx, f.ex), dot(gx, f.ey), dot(gy, f.ey));
      quads[q].transmittance = after;
      quads[q].behind = behind;
      clearest = max(clearest, after);
      touched |= any(weight > vec4f(0.0));
    }
    if (touched) {
      v_pairs[slot - params.band.x] = sums;
      owners[slot] = owner | HAS_GRADIENT;
    }
    pair = select(pair + 1u, tile.end, all(clearest < vec4f(MIN_TRANSMITTANCE)));
  }

  tiles[i].cursor = pair;
  if (pair == tile.end) { return; }
  for (var q = 0u; q < QUADS; q++) {
    for (var k = 0u; k < 4u; k++) {
      if (quad_inside(tile, q)[k]) { carried[quad_first_pixel(tile, q) + k] = vec2f(quads[q].transmittance[k], quads[q].behind[k]); }
    }
  }
}
