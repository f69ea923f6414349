// The gradient of the blend. Each pair gets its own sums, so nothing is atomic.
//
// Let c be the dot product of a fragment's (colour, 1, depth) with the pixel's gradient. Then the loss
// changes with that fragment's alpha by T c - behind / (1 - alpha), where T is the transmittance before it,
// and `behind` is the blend of c over the fragments after it: the pixel's total, less what has been passed.
@group(0) @binding(6) var<storage, read> image: array<Pixel>;
@group(0) @binding(7) var<storage, read> v_image: array<Pixel>;
// PairGradients, a column at a time.
@group(0) @binding(8) var<storage, read_write> v_pairs: array<vec4f>;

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

fn load_quad(tile: Tile, q: u32) -> Quad {
  var quad = Quad();
  for (var k = 0u; k < 4u; k++) {
    if (!quad_inside(tile, q)[k]) { continue; }
    let index = quad_first_pixel(tile, q) + k;
    let v = v_image[index];
    var state = vec2f(0.0);
    if (tile.resumes != 0u) {
      state = carried[index];
    } else if (any(v.color != vec3f(0.0)) || any(vec3f(v.opacity, v.depth, v.surfaceDepth) != vec3f(0.0))) {
      // Only a pixel with a gradient starts clear, so a tile that has none stops at once.
      let pixel = image[index];
      state = vec2f(1.0, dot(v.color, pixel.color) + v.opacity * pixel.opacity + v.depth * pixel.depth);
    }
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

struct Step {
  transmittance: vec4f,
  behind: vec4f,
  sums: PairGradient,
}

fn pass_splat(quad: Quad, splat: Splat, tile: Tile, q: u32) -> Step {
  let f = shade(splat, tile, q, quad.transmittance);
  let weight = quad.transmittance * f.alpha;
  let after = quad.transmittance - weight;
  let c = quad.v_red * splat.color.r + quad.v_green * splat.color.g + quad.v_blue * splat.color.b
    + quad.v_opacity + quad.v_depth * f.depth;
  let behind = quad.behind - weight * c;
  let g = select(vec4f(0.0), weight * c - behind * f.alpha / (1.0 - f.alpha), f.alpha < vec4f(MAX_ALPHA));
  let h = weight * quad.v_depth + select(vec4f(0.0), quad.v_surfaceDepth, crosses_half(quad.transmittance, after));
  let gs = g * f.s;
  let totals = vec4f(1.0) * mat3x4f(g, gs, h);
  return Step(after, behind, PairGradient(
    vec4f(weight * mat3x4f(quad.v_red, quad.v_green, quad.v_blue), totals.x),
    vec4f(dot(gs, f.s), totals.y * f.t, totals.x * f.t * f.t, totals.z),
    vec4f(totals.y, totals.x * f.t, dot(h, f.s), totals.z * f.t),
  ));
}

fn store_quad(quad: Quad, tile: Tile, q: u32) {
  for (var k = 0u; k < 4u; k++) {
    if (quad_inside(tile, q)[k]) { carried[quad_first_pixel(tile, q) + k] = vec2f(quad.transmittance[k], quad.behind[k]); }
  }
}

@compute @workgroup_size(GROUP_SIZE)
fn alone(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let tile = tile_stretch(flat_index(id, groups));
  if (tile.start == tile.end) { return; }
  var quads: array<Quad, QUADS>;
  for (var q = 0u; q < QUADS; q++) { quads[q] = load_quad(tile, q); }
  var opaque = false;
  for (var pair = tile.start; pair < tile.end && !opaque; pair++) {
    let slot = pairSlots[pair];
    let owner = owners[slot];
    let splat = splats[owner];
    var sums = PairGradient();
    var clearest = vec4f(0.0);
    for (var q = 0u; q < QUADS; q++) {
      let step = pass_splat(quads[q], splat, tile, q);
      quads[q].transmittance = step.transmittance;
      quads[q].behind = step.behind;
      sums += step.sums;
      clearest = max(clearest, step.transmittance);
    }
    for (var column = 0u; column < 3u; column++) { v_pairs[3u * slot + column] = sums[column]; }
    owners[slot] = owner | HAS_GRADIENT;
    opaque = is_opaque(clearest);
  }
  if (is_last_dispatch()) { return; }
  for (var q = 0u; q < QUADS; q++) { store_quad(quads[q], tile, q); }
}

// The team adds up this many pairs at once, a thread to each column. More would keep more of its threads busy,
// but each takes 1.5 KiB of the memory that decides how many teams a GPU runs together.
const PAIRS_AT_ONCE = 4u;
// A spare entry in each row keeps the adding threads on different banks.
var<workgroup> shares: array<array<vec4f, TEAM_SIZE + 1u>, 3u * PAIRS_AT_ONCE>;
var<workgroup> batchSlots: array<u32, TEAM_SIZE>;

@compute @workgroup_size(TEAM_SIZE)
fn team(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let tile = tile_stretch(team_index(group, groups));
  if (tile.start == tile.end) { return; }
  var quad = load_quad(tile, lane);
  for (var first = tile.start; first < tile.end; first += TEAM_SIZE) {
    if (team_is_opaque(lane, quad.transmittance)) { break; }
    let size = min(TEAM_SIZE, tile.end - first);
    if (lane < size) {
      let slot = pairSlots[first + lane];
      batchSlots[lane] = slot;
      batch[lane] = splats[owners[slot]];
      owners[slot] |= HAS_GRADIENT;
    }
    for (var done = 0u; done < size; done += PAIRS_AT_ONCE) {
      let pairs = min(PAIRS_AT_ONCE, size - done);
      workgroupBarrier();
      for (var k = 0u; k < pairs; k++) {
        let step = pass_splat(quad, batch[done + k], tile, lane);
        quad.transmittance = step.transmittance;
        quad.behind = step.behind;
        for (var column = 0u; column < 3u; column++) { shares[3u * k + column][lane] = step.sums[column]; }
      }
      workgroupBarrier();
      if (lane < 3u * pairs) {
        var sum = vec4f(0.0);
        for (var other = 0u; other < TEAM_SIZE; other++) { sum += shares[lane][other]; }
        v_pairs[3u * batchSlots[done + lane / 3u] + lane % 3u] = sum;
      }
    }
  }
  if (!is_last_dispatch()) { store_quad(quad, tile, lane); }
}
