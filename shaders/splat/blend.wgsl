// Blends front to back, at one quad.
@group(0) @binding(6) var<storage, read_write> image: array<Pixel>;
// One place after its tile's, so that an inclusive scan counts the closed tiles before each.
@group(0) @binding(7) var<storage, read_write> closed: array<u32>;

struct Quad {
  transmittance: vec4f,
  red: vec4f,
  green: vec4f,
  blue: vec4f,
  depth: vec4f,
  surfaceDepth: vec4f,
}

fn load_quad(tile: Tile, q: u32) -> Quad {
  var quad = Quad();
  quad.transmittance = vec4f(quad_inside(tile, q));
  if (tile.resumes == 0u) { return quad; }
  for (var k = 0u; k < 4u; k++) {
    if (!quad_inside(tile, q)[k]) { continue; }
    let index = quad_first_pixel(tile, q) + k;
    let pixel = image[index];
    quad.transmittance[k] = carried[index].x;
    quad.red[k] = pixel.color.r;
    quad.green[k] = pixel.color.g;
    quad.blue[k] = pixel.color.b;
    quad.depth[k] = pixel.depth;
    quad.surfaceDepth[k] = pixel.surfaceDepth;
  }
  return quad;
}

fn blend_quad(quad: Quad, splat: Splat, tile: Tile, q: u32) -> Quad {
  let fragments = shade(splat, tile, q, quad.transmittance);
  let weight = quad.transmittance * fragments.alpha;
  let after = quad.transmittance - weight;
  return Quad(
    after,
    quad.red + weight * splat.color.r,
    quad.green + weight * splat.color.g,
    quad.blue + weight * splat.color.b,
    quad.depth + weight * fragments.depth,
    // Every fragment up to the one that crosses a half overwrites it.
    select(quad.surfaceDepth, fragments.depth, quad.transmittance > vec4f(0.5)),
  );
}

fn store_quad(quad: Quad, tile: Tile, q: u32) {
  let surfaceDepth = select(quad.surfaceDepth, vec4f(0.0), quad.transmittance > vec4f(0.5));
  for (var k = 0u; k < 4u; k++) {
    if (!quad_inside(tile, q)[k]) { continue; }
    let index = quad_first_pixel(tile, q) + k;
    let color = vec3f(quad.red[k], quad.green[k], quad.blue[k]);
    image[index] = Pixel(color, 1.0 - quad.transmittance[k], quad.depth[k], surfaceDepth[k]);
    if (!is_last_dispatch()) { carried[index].x = quad.transmittance[k]; }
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
    let splat = splats[owners[pairSlots[pair]]];
    var clearest = vec4f(0.0);
    for (var q = 0u; q < QUADS; q++) {
      quads[q] = blend_quad(quads[q], splat, tile, q);
      clearest = max(clearest, quads[q].transmittance);
    }
    opaque = is_opaque(clearest);
  }
  for (var q = 0u; q < QUADS; q++) { store_quad(quads[q], tile, q); }
  closed[tile.index + 1u] = u32(opaque);
}

@compute @workgroup_size(TEAM_SIZE)
fn team(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let tile = tile_stretch(team_index(group, groups));
  if (tile.start == tile.end) { return; }
  var quad = load_quad(tile, lane);
  var opaque = false;
  for (var first = tile.start; first < tile.end && !opaque; first += TEAM_SIZE) {
    let size = min(TEAM_SIZE, tile.end - first);
    if (lane < size) { batch[lane] = splats[owners[pairSlots[first + lane]]]; }
    workgroupBarrier();
    for (var k = 0u; k < size; k++) { quad = blend_quad(quad, batch[k], tile, lane); }
    opaque = team_is_opaque(lane, quad.transmittance);
  }
  store_quad(quad, tile, lane);
  if (lane == 0u) { closed[tile.index + 1u] = u32(opaque); }
}
