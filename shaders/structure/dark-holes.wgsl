// The visual hull of what is too dark for the sensor. Its masks are the dark pixels that have no depth.
struct Params {
  grid: Grid,
  // The first voxel of the tile to carve, and how many of `witnesses` face it.
  corner: vec3u,
  witnessCount: u32,
  // Further off, a sensor misses bright things too.
  maxDepth: f32,
  surfaceCount: u32,
  frame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> surfaces: array<Surface>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(4) var<storage, read_write> colors: array<u32>;
@group(0) @binding(5) var<storage, read> witnesses: array<u32>;
// A bit a voxel.
@group(0) @binding(6) var<storage, read_write> hull: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> counts: array<atomic<u32>>;

// In sRGB.
const DARK = 0.27;
const MIN_VOTES = 4.0;
const VOTES_PER_DISSENT = 5.0;
// The mean of the voters' directions is no longer than this, as when they span about 50 degrees.
const MAX_ALIGNMENT = 0.96;
const CENSUS_STRIDE = 8u;

fn is_dark(index: u32) -> bool {
  return all(unpack4x8unorm(colors[index]).rgb < vec3f(DARK));
}

fn is_dark_hole(index: u32) -> bool {
  return pixel_depth(pixels[index]) == 0.0 && is_dark(index);
}

// A dark door or a window at night explains a hole as well as an object does. A floor within range seldom does.
fn ends_on_floor(eye: vec3f, point: vec3f) -> bool {
  if (point.y >= eye.y) { return false; }
  let end = mix(eye, point, eye.y / (eye.y - point.y));
  if (distance(eye, end) > 1.6 * params.maxDepth) { return false; }
  for (var i = 0u; i < params.surfaceCount; i++) {
    let surface = surfaces[i];
    let heights = vec2f(dot(surface.normal, point), dot(surface.normal, end)) + surface.offset;
    if (surface.normal.y > 0.5 || heights.x * heights.y > 0.0) { continue; }
    if (height_over(surface, mix(point, end, heights.x / (heights.x - heights.y))) < 1.0) { return false; }
  }
  return true;
}

@compute @workgroup_size(8, 8)
fn count(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  let xy = id.xy * CENSUS_STRIDE;
  if (any(xy >= frame.size)) { return; }
  let index = pixel_index(frame, xy);
  // A renderer draws pure black where there is nothing. A camera's black things are seldom all pure.
  if (is_dark_hole(index) && (colors[index] & 0xfcfcfcu) != 0u) {
    atomicAdd(&counts[id.z], CENSUS_STRIDE * CENSUS_STRIDE);
  }
}

@compute @workgroup_size(8, 2, 4)
fn carve(@builtin(global_invocation_id) id: vec3u) {
  let voxel = params.corner + id;
  if (any(voxel >= params.grid.size)) { return; }
  let point = voxel_centre(params.grid, voxel);
  for (var i = 0u; i < params.surfaceCount; i++) {
    if (height_over(surfaces[i], point) < 0.0) { return; }
  }
  var votes = 0.0;
  var dissent = 0.0;
  var directions = vec3f(0.0);
  // Most voxels are plainly empty after a few frames.
  for (var i = 0u; i < params.witnessCount && dissent < 3.0 + votes; i++) {
    let frame = frames[witnesses[i]];
    let seen = project(frame, point);
    if (!in_view(frame, seen) || seen.z > params.maxDepth) { continue; }
    let index = pixel_index(frame, vec2u(seen.xy));
    let depth = pixel_depth(pixels[index]);
    let eye = frame.worldFromCamera[3].xyz;
    if (depth > 0.0) {
      dissent += f32(depth > seen.z + 1.5 * params.grid.voxel.x);
    } else if (!is_dark(index)) {
      // Something bright and out of range lies behind, unless something shiny is in front.
      dissent += 0.5;
    } else if (ends_on_floor(eye, point)) {
      votes += 1.0;
      directions += normalize(point - eye);
    }
  }
  if (votes < max(MIN_VOTES, VOTES_PER_DISSENT * dissent) || length(directions) > MAX_ALIGNMENT * votes) { return; }
  let bit = voxel_index(params.grid.size, voxel);
  atomicOr(&hull[bit / 32u], 1u << (bit % 32u));
}

@compute @workgroup_size(8, 8)
fn fill(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.frame];
  if (any(id.xy >= frame.size)) { return; }
  let index = pixel_index(frame, id.xy);
  if (!is_dark_hole(index)) { return; }
  let eye = grid_point(params.grid, frame.worldFromCamera[3].xyz);
  let perMetre = grid_point(params.grid, world_point(frame, id.xy, 1.0)) - eye;
  let step = 0.7 / length(perMetre);
  for (var depth = 0.1 * params.maxDepth; depth < params.maxDepth; depth += step) {
    let point = eye + perMetre * depth;
    if (!in_grid(params.grid.size, point)) { continue; }
    let bit = voxel_index(params.grid.size, vec3u(point));
    if ((atomicLoad(&hull[bit / 32u]) & (1u << (bit % 32u))) == 0u) { continue; }
    pixels[index] = pack_pixel(depth, 0u);
    colors[index] = insertBits(colors[index], INFERRED_CONFIDENCE, 24u, 8u);
    return;
  }
}
