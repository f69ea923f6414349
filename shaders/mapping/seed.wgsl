// Seeds flat Gaussians on the missing pixels: one for each block of a quadtree that is flat and of one colour.
struct Params {
  frame: Frame,
  depthNoise: f32,
  // The range of colour, from 0 to 1, within which a block is one Gaussian.
  colorRange: f32,
  firstGaussian: u32,
  capacity: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
// `choose` leaves the side of the block that each pixel seeds, or 0.
@group(0) @binding(3) var<storage, read_write> missing: array<u32>;
@group(0) @binding(4) var<storage, read_write> ends: array<u32>;
@group(0) @binding(5) var<storage, read_write> gaussians: array<Gaussian>;

const LARGEST_BLOCK = 32u;
const MAX_SPACING = 0.042;
const SIGMA_PER_SPACING = 0.62;
const THICKNESS = 0.1;
const OPACITY = 0.9;

// Pixels are taken a tile at a time, so that neighbours in the buffer are neighbours in the room.
fn pixel_at(i: u32) -> vec2u {
  let across = (params.frame.size.x + TILE - 1u) / TILE;
  let tile = i / (TILE * TILE);
  return vec2u(tile % across, tile / across) * TILE + vec2u(i % TILE, i / TILE % TILE);
}

fn depth_at(xy: vec2u) -> f32 {
  return pixel_depth(pixels[pixel_index(params.frame, min(xy, params.frame.size - 1u))]);
}

fn color_at(xy: vec2u) -> vec3f {
  return unpack4x8unorm(colors[pixel_index(params.frame, min(xy, params.frame.size - 1u))]).rgb;
}

fn block_middle(xy: vec2u, side: u32) -> vec2u {
  return min(xy / side * side + side / 2u, params.frame.size - 1u);
}

fn is_one_gaussian(xy: vec2u, side: u32) -> bool {
  let frame = params.frame;
  let middle = block_middle(xy, side);
  let depth = depth_at(middle);
  let width = f32(side) * depth / frame.focal.x;
  if (depth == 0.0 || width > MAX_SPACING) { return false; }
  // The taps reach a pixel past the block, as its Gaussian will.
  let reach = f32(side) / 2.0 + 0.5;
  let centre = vec2f(xy / side * side) + f32(side) / 2.0;
  let taps = min(side + 2u, 5u);
  var dark = vec3f(1.0);
  var bright = vec3f(0.0);
  var near = depth;
  var far = depth;
  for (var i = 0u; i < taps * taps; i++) {
    let tap = vec2u(max(centre + reach * (2.0 * vec2f(vec2u(i % taps, i / taps)) / f32(taps - 1u) - 1.0), vec2f(0.0)));
    dark = min(dark, color_at(tap));
    bright = max(bright, color_at(tap));
    near = min(near, depth_at(tap));
    far = max(far, depth_at(tap));
  }
  let rise = max(0.0, far - near - 4.0 * params.depthNoise * depth * depth) * f32(side) / (2.0 * reach);
  let tooFine = width < 1.5 * DETAIL_METRES / frame.focal.x;
  return length(vec2f(width, rise)) < 1.4 * MAX_SPACING && (tooFine || largest(bright - dark) < params.colorRange);
}

@compute @workgroup_size(GROUP_SIZE)
fn choose(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= arrayLength(&ends)) { return; }
  ends[i] = 0u;
  let xy = pixel_at(i);
  let pixel = xy.y * params.frame.size.x + xy.x;
  if (any(xy >= params.frame.size) || missing[pixel] == 0u) { return; }
  var side = LARGEST_BLOCK;
  while (side > 1u && !is_one_gaussian(xy, side)) { side /= 2u; }
  let seeds = all(xy == block_middle(xy, side));
  missing[pixel] = select(0u, side, seeds);
  ends[i] = u32(seeds);
}

// The step across the surface to the next pixel, on whichever side the depth runs on more smoothly.
fn surface_step(xy: vec2u, axis: vec2u, depth: f32) -> vec3f {
  let ahead = select(0.0, depth_at(xy + axis), all(xy + axis < params.frame.size));
  let behind = select(0.0, depth_at(xy - axis), all(xy >= axis));
  var rise = select(depth - behind, ahead - depth, abs(ahead - depth) < abs(depth - behind));
  // A thin thing has its background on both sides.
  if (abs(rise) > 6.0 * depth / params.frame.focal.x) { rise = 0.0; }
  return world_point(params.frame, xy + axis, depth + rise) - world_point(params.frame, xy, depth);
}

fn quat_of(x: vec3f, y: vec3f, z: vec3f) -> vec4f {
  // Each row is the quaternion times one of its own parts, so the longest is the most exact.
  let rows = mat4x4f(
    1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y,
    x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z,
    x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x,
    y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z,
  );
  var best = rows[0];
  for (var k = 1; k < 4; k++) { best = select(best, rows[k], dot(rows[k], rows[k]) > dot(best, best)); }
  return normalize(best);
}

@compute @workgroup_size(GROUP_SIZE)
fn place(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  let frame = params.frame;
  let xy = pixel_at(i);
  if (any(xy >= frame.size)) { return; }
  let side = f32(missing[xy.y * frame.size.x + xy.x]);
  let slot = params.firstGaussian + ends[i] - 1u;
  if (side == 0.0 || slot >= params.capacity) { return; }

  let plane = local_plane(frame, xy, select(0.0, 0.01, params.depthNoise > 0.0));
  let isFlat = any(plane.normal != vec3f(0.0));
  let depth = select(depth_at(xy), plane.depth, isFlat && params.depthNoise > 0.0);
  let point = world_point(frame, xy, depth);
  let ray = normalize(point - frame.worldFromCamera[3].xyz);
  var normal = plane.normal;
  if (!isFlat) { normal = normalize(cross(surface_step(xy, vec2u(0u, 1u), depth), surface_step(xy, vec2u(1u, 0u), depth))); }
  // A pixel's footprint is longest in the direction in which the surface slopes away.
  let facing = abs(dot(normal, ray));
  let across = normalize(cross(normal, ray + 1e-3 * frame.worldFromCamera[0].xyz));
  let width = side * SIGMA_PER_SPACING * depth / frame.focal.x;
  let along = dot(ray, frame.worldFromCamera[2].xyz);
  let sigma = min(vec2f(width * sqrt(along) / max(facing, 0.2), width * sqrt(along)), vec2f(MAX_SIGMA));
  let scale = vec3f(sigma, sigma.y * THICKNESS);
  gaussians[slot] = Gaussian(point, OPACITY, quat_of(cross(across, normal), across, normal), scale, color_at(xy));
}
