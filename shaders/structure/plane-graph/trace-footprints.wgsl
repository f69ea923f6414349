// What one frame shows of each cell of the planes' footprints.
struct Params {
  latticeSize: vec2u,
  spacing: u32,
  frame: u32,
  windowCount: u32,
  wordCount: u32,
  // A point at depth z may lie x + y * z * z from its plane.
  tolerance: vec2f,
  farthest: f32,
  scale: f32,
}

// A rectangle of one footprint's cells, in the camera's frame. A word holds four cells of a row.
struct Window {
  firstCell: vec3f,
  firstWord: u32,
  across: vec3f,
  wordsPerRow: u32,
  down: vec3f,
  plane: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> windows: array<Window>;
@group(0) @binding(4) var<storage, read> labels: array<u32>;
@group(0) @binding(5) var<storage, read_write> words: array<u32>;

// As in footprint.ts.
const UNKNOWN = 0u;
const OPEN = 1u;
const COVERED = 2u;
const OBSERVED = 3u;
const DENSITY_LEVELS = 8.0;
// In a room's metres: what is this near hides a cell for good, and a square look from this near is dense enough.
const COVER_DISTANCE = 0.2;
const DENSE_DISTANCE = 2.5;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let word = flat_index(id, groups);
  if (word >= params.wordCount) { return; }
  let window = window_of(word);
  let frame = frames[params.frame];
  let place = word - window.firstWord;
  let start = window.firstCell + window.across * f32(place % window.wordsPerRow * 4u) + window.down * f32(place / window.wordsPerRow);
  let normal = normalize(cross(window.across, window.down));
  var states = 0u;
  for (var i = 0u; i < 4u; i++) {
    states |= state_of(frame, start + window.across * f32(i), normal, window.plane) << (8u * i);
  }
  words[word] = states;
}

fn window_of(word: u32) -> Window {
  var low = 0u;
  var high = params.windowCount;
  while (high - low > 1u) {
    let middle = (low + high) / 2u;
    if (windows[middle].firstWord <= word) { low = middle; } else { high = middle; }
  }
  return windows[low];
}

fn state_of(frame: Frame, cell: vec3f, normal: vec3f, plane: u32) -> u32 {
  let uv = cell.xy / cell.z * frame.focal + frame.centre;
  if (cell.z > params.farthest || !in_view(frame, vec3f(uv, cell.z))) { return UNKNOWN; }
  let xy = vec2u(uv);
  let depth = pixel_depth(pixels[pixel_index(frame, xy)]);
  // A window on nothing, or a surface that returns no depth: looking again will not help.
  if (depth == 0.0) { return OPEN; }
  let measured = camera_point(frame, vec2f(xy) + 0.5, depth);
  let height = dot(normal, measured - cell);
  let tolerance = params.tolerance.x + params.tolerance.y * cell.z * cell.z;
  if (height < -tolerance) { return OPEN; }
  let facing = -dot(normal, normalize(cell));
  var labelled = 0u;
  if (height < tolerance) { labelled = labelled_around(xy, plane); }
  // At a segment's edge the test is along the ray. Seen at a glance, a wall's foot is close to all the floor behind it.
  if (labelled > 0u && abs(height) < tolerance * select(facing, 1.0, labelled == 16u)) {
    let range = length(cell) / (DENSE_DISTANCE * params.scale);
    return OBSERVED + u32(DENSITY_LEVELS * saturate(facing / (range * range)));
  }
  return select(UNKNOWN, COVERED, distance(measured, cell) < COVER_DISTANCE * params.scale);
}

// How many of the 16 lattice points around a pixel are the plane's. Those on its very edge belong to no segment.
fn labelled_around(xy: vec2u, plane: u32) -> u32 {
  let first = vec2i((xy + params.spacing / 2u) / params.spacing) - 2;
  var count = 0u;
  for (var i = 0; i < 16; i++) {
    let at = vec2u(clamp(first + vec2i(i % 4, i / 4), vec2i(0), vec2i(params.latticeSize) - 1));
    count += u32(labels[at.y * params.latticeSize.x + at.x] == plane);
  }
  return count;
}
