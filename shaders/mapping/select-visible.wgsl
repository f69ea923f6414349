// Copies out the Gaussians that a frame may show, so that a step's cost follows the view and not the map.
struct Params {
  frame: Frame,
  borders: array<vec4f, 4>,
  count: u32,
  // If it is above 0, what lies beyond it, or behind the frame's own depth, is left out.
  range: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
// For each tile, and then with its neighbours.
@group(0) @binding(2) var<storage, read_write> farthest: array<vec2f>;
@group(0) @binding(3) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(4) var<storage, read> spheres: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> masks: array<u32>;
@group(0) @binding(6) var<storage, read_write> ends: array<u32>;
@group(0) @binding(7) var<storage, read_write> visible: array<Gaussian>;
@group(0) @binding(8) var<storage, read_write> sources: array<u32>;

// The back of a thin thing may show through its front, so it must be drawn for that to be put right.
const BEHIND_METRES = 0.1;

fn tile_count() -> vec2u {
  return (params.frame.size + TILE - 1u) / TILE;
}

fn tile_index(tile: vec2i) -> u32 {
  let inside = vec2u(clamp(tile, vec2i(0), vec2i(tile_count()) - 1));
  return inside.y * tile_count().x + inside.x;
}

@compute @workgroup_size(8, 8)
fn find_farthest(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= tile_count())) { return; }
  var depth = 0.0;
  for (var i = 0u; i < TILE * TILE; i++) {
    let xy = min(id.xy * TILE + vec2u(i % TILE, i / TILE), params.frame.size - 1u);
    let measured = pixel_depth(pixels[pixel_index(params.frame, xy)]);
    depth = max(depth, select(measured * f32(measured < params.range), params.range, measured == 0.0));
  }
  farthest[tile_index(vec2i(id.xy))].x = depth;
}

@compute @workgroup_size(8, 8)
fn spread_farthest(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= tile_count())) { return; }
  var depth = 0.0;
  for (var i = 0; i < 9; i++) { depth = max(depth, farthest[tile_index(vec2i(id.xy) + vec2i(i % 3, i / 3) - 1)].x); }
  farthest[tile_index(vec2i(id.xy))].y = depth;
}

fn in_frustum(centre: vec3f, radius: f32) -> bool {
  let borders = mat4x4f(params.borders[0], params.borders[1], params.borders[2], params.borders[3]);
  return all(vec4f(centre, 1.0) * borders > vec4f(-radius));
}

fn is_hidden(centre: vec3f) -> bool {
  let seen = project(params.frame, centre);
  if (params.range == 0.0 || seen.z < BEHIND_METRES) { return false; }
  return seen.z > farthest[tile_index(vec2i(floor(seen.xy / f32(TILE))))].y + BEHIND_METRES;
}

@compute @workgroup_size(GROUP_SIZE)
fn mark(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let chunk = flat_index(id, groups);
  if (chunk * CHUNK >= params.count) { return; }
  let sphere = spheres[chunk];
  var mask = 0u;
  let isNear = params.range == 0.0 || project(params.frame, sphere.xyz).z - sphere.w < params.range;
  if (isNear && in_frustum(sphere.xyz, sphere.w)) {
    for (var k = 0u; k < min(CHUNK, params.count - chunk * CHUNK); k++) {
      let mean = gaussians[chunk * CHUNK + k].mean;
      mask |= u32(in_frustum(mean, EXTENT) && !is_hidden(mean)) << k;
    }
  }
  masks[chunk] = mask;
  ends[chunk] = countOneBits(mask);
}

// `ends` has been scanned.
@compute @workgroup_size(GROUP_SIZE)
fn list(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let chunk = flat_index(id, groups);
  if (chunk * CHUNK >= params.count) { return; }
  for (var mask = masks[chunk]; mask != 0u; mask &= mask - 1u) {
    sources[ends[chunk] - countOneBits(mask)] = chunk * CHUNK + firstTrailingBit(mask);
  }
}

// Here `count` is that of the visible ones.
@compute @workgroup_size(GROUP_SIZE)
fn gather(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i < params.count) { visible[i] = gaussians[sources[i]]; }
}
