// Marks the pixels whose measured surface the map lacks.
struct Params {
  frame: Frame,
  depthNoise: f32,
  range: f32,
  // Of the Gaussians drawn.
  count: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> image: array<Pixel>;
@group(0) @binding(3) var<storage, read_write> missing: array<u32>;
@group(0) @binding(4) var<storage, read> guessed: array<u32>;
@group(0) @binding(5) var<storage, read> visible: array<Gaussian>;
// A hashed bit for each cell that holds a Gaussian's centre.
@group(0) @binding(6) var<storage, read_write> occupied: array<atomic<u32>>;

const MIN_OPACITY = 0.7;
// Two cells are wider than the seeds of a plain surface are apart.
const CELL = 0.03;

fn cell_bit(cell: vec3i) -> u32 {
  let c = bitcast<vec3u>(cell);
  return hash(c.x + 1021u * c.y + 1048573u * c.z) % (32u * OCCUPIED_WORDS);
}

@compute @workgroup_size(GROUP_SIZE)
fn occupy(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.count) { return; }
  let bit = cell_bit(vec3i(floor(visible[i].mean / CELL)));
  atomicOr(&occupied[bit / 32u], 1u << (bit % 32u));
}

// What a slit shows is drawn over by the slit's own edges, so only its place can tell that it is missing.
fn has_centre_near(point: vec3f) -> bool {
  let first = vec3i(floor(point / CELL - 0.5));
  for (var corner = 0; corner < 8; corner++) {
    let bit = cell_bit(first + ((vec3i(corner) >> vec3u(0u, 1u, 2u)) & vec3i(1)));
    if (((atomicLoad(&occupied[bit / 32u]) >> (bit % 32u)) & 1u) == 1u) { return true; }
  }
  return false;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = params.frame.size;
  if (any(id.xy >= size)) { return; }
  let i = id.y * size.x + id.x;
  let depth = pixel_depth(pixels[params.frame.firstPixel + i]);
  let limit = depth + depth_tolerance(depth, params.depthNoise);
  let drawn = image[i].surfaceDepth;
  let isThin = image[i].opacity < MIN_OPACITY;
  var lacks = isThin || (depth > 0.0 && drawn > limit);
  // An outline that is off by a pixel is for the optimiser to move.
  if (lacks && !isThin) {
    for (var side = 0; side < 4; side++) {
      let xy = min(vec2u(vec2i(id.xy) + direction_of(side)), size - 1u);
      let beside = image[xy.y * size.x + xy.x].surfaceDepth;
      lacks = lacks && abs(beside - depth) > limit - depth;
    }
  }
  // Noisy depth would always find an empty cell.
  let isExact = depth > 0.0 && params.depthNoise * depth * depth < 0.25 * CELL;
  lacks = lacks || (isExact && !has_centre_near(world_point(params.frame, id.xy, depth)));
  let seedDepth = pixel_depth(guessed[params.frame.firstPixel + i]);
  missing[i] = u32(lacks && seedDepth > 0.0 && seedDepth < params.range);
}
