// Blends front to back. A thread owns a whole tile, so it loads each splat once and needs no barrier.
@group(0) @binding(1) var<storage, read> tiles: array<Tile>;
@group(0) @binding(2) var<storage, read> pairSlots: array<u32>;
@group(0) @binding(3) var<storage, read> owners: array<u32>;
@group(0) @binding(4) var<storage, read> splats: array<Splat>;
@group(0) @binding(5) var<storage, read_write> image: array<Pixel>;

struct Quad {
  transmittance: vec4f,
  red: vec4f,
  green: vec4f,
  blue: vec4f,
  depth: vec4f,
  surfaceDepth: vec4f,
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.tileCount) { return; }
  let tile = tiles[i];
  var quads: array<Quad, QUADS>;
  for (var q = 0u; q < QUADS; q++) { quads[q].transmittance = vec4f(quad_inside(tile, q)); }

  for (var pair = tile.start; pair < tile.end; pair++) {
    let splat = splats[owners[pairSlots[pair]]];
    var clearest = vec4f(0.0);
    for (var q = 0u; q < QUADS; q++) {
      let before = quads[q].transmittance;
      let fragments = shade(splat, tile, q, before);
      let weight = before * fragments.alpha;
      let after = before - weight;
      quads[q].transmittance = after;
      quads[q].red += weight * splat.color.r;
      quads[q].green += weight * splat.color.g;
      quads[q].blue += weight * splat.color.b;
      quads[q].depth += weight * fragments.depth;
      quads[q].surfaceDepth = select(quads[q].surfaceDepth, fragments.depth, crosses_half(before, after));
      clearest = max(clearest, after);
    }
    if (all(clearest < vec4f(MIN_TRANSMITTANCE))) { break; }
  }

  for (var q = 0u; q < QUADS; q++) {
    let quad = quads[q];
    for (var k = 0u; k < 4u; k++) {
      if (!quad_inside(tile, q)[k]) { continue; }
      let color = vec3f(quad.red[k], quad.green[k], quad.blue[k]);
      image[quad_first_pixel(tile, q) + k] = Pixel(color, 1.0 - quad.transmittance[k], quad.depth[k], quad.surfaceDepth[k]);
    }
  }
}
