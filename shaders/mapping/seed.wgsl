// Seeds flat Gaussians on the missing pixels: one for each block of a quadtree that is flat and of one colour.
struct Params {
  frame: Frame,
  depthNoise: f32,
  // The range of colour, from 0 to 1, within which a block is one Gaussian.
  colorRange: f32,
  // The side of the smallest block.
  finest: u32,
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
const MAX_SPACING = 0.05;
const MAX_SEEDS = vec2u(5u, 3u);
// At detail, and on plain surfaces, where more overlap leaves no pattern of gaps.
const SIGMA_PER_SPACING = vec2f(0.62, 0.74);
const OPACITY = 0.96;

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
  return length(vec2f(width, rise)) < 1.2 * MAX_SPACING && (tooFine || largest(bright - dark) < params.colorRange);
}

// The step across the surface to the next pixel, on whichever side the depth runs on more smoothly. w is 1 if both agree.
fn surface_step(xy: vec2u, axis: vec2u, depth: f32) -> vec4f {
  let ahead = select(0.0, depth_at(xy + axis), all(xy + axis < params.frame.size));
  let behind = select(0.0, depth_at(xy - axis), all(xy >= axis));
  let pixel = depth / params.frame.focal.x;
  // Inverse depth is linear across a plane.
  let isSmooth = ahead * behind > 0.0 && abs(2.0 * ahead * behind / (ahead + behind) - depth) < 0.1 * pixel;
  var rise = select(depth - behind, ahead - depth, abs(ahead - depth) < abs(depth - behind));
  // A thin thing has its background on both sides.
  if (!isSmooth && abs(rise) > 6.0 * pixel) { rise = 0.0; }
  return vec4f(world_point(params.frame, xy + axis, depth + rise) - world_point(params.frame, xy, depth), f32(isSmooth));
}

// A block on its surface. It is longest along `axes[0]`, the direction in which the surface slopes away.
struct Footprint {
  centre: vec3f,
  axes: mat3x3f,
  size: vec2f,
  // A large one takes several Gaussians each way, if the surface is surely flat.
  counts: vec2u,
}

fn footprint(xy: vec2u, side: u32) -> Footprint {
  let frame = params.frame;
  var depth = depth_at(xy);
  let steps = mat2x4f(surface_step(xy, vec2u(0u, 1u), depth), surface_step(xy, vec2u(1u, 0u), depth));
  var normal = normalize(cross(steps[0].xyz, steps[1].xyz));
  var isFlat = steps[0].w * steps[1].w > 0.0;
  if (params.depthNoise > 0.0) {
    let plane = local_plane(frame, xy, 0.01);
    isFlat = any(plane.normal != vec3f(0.0));
    normal = select(-frame.worldFromCamera[2].xyz, plane.normal, isFlat);
    depth = plane.depth;
  }
  let centre = world_point(frame, xy, depth);
  let ray = normalize(centre - frame.worldFromCamera[3].xyz);
  let across = normalize(cross(normal, ray + 1e-3 * frame.worldFromCamera[0].xyz));
  let width = f32(side) * depth / frame.focal.x * sqrt(dot(ray, frame.worldFromCamera[2].xyz));
  let size = width * vec2f(1.0 / max(abs(dot(normal, ray)), select(0.25, 0.08, isFlat)), 1.0);
  let counts = select(vec2u(1u), min(vec2u(ceil(size / MAX_SPACING)), MAX_SEEDS), isFlat && side == params.finest);
  return Footprint(centre, mat3x3f(cross(across, normal), across, normal), size, counts);
}

@compute @workgroup_size(GROUP_SIZE)
fn choose(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= arrayLength(&ends)) { return; }
  ends[i] = 0u;
  let xy = pixel_at(i);
  let pixel = xy.y * params.frame.size.x + xy.x;
  if (any(xy >= params.frame.size) || missing[pixel] == 0u) { return; }
  missing[pixel] = 0u;
  var side = LARGEST_BLOCK;
  while (side > params.finest && !is_one_gaussian(xy, side)) { side /= 2u; }
  if (any(xy != block_middle(xy, side))) { return; }
  missing[pixel] = side;
  let counts = footprint(xy, side).counts;
  ends[i] = counts.x * counts.y;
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

// `ends` has been scanned.
@compute @workgroup_size(GROUP_SIZE)
fn place(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  let xy = pixel_at(i);
  if (any(xy >= params.frame.size)) { return; }
  let side = missing[xy.y * params.frame.size.x + xy.x];
  if (side == 0u) { return; }
  let area = footprint(xy, side);
  let spacing = area.size / vec2f(area.counts);
  let overlap = select(SIGMA_PER_SPACING.x, SIGMA_PER_SPACING.y, side > 1u || area.counts.x > 1u);
  let sigma = min(overlap * spacing, vec2f(MAX_SIGMA));
  let rotation = quat_of(area.axes[0], area.axes[1], area.axes[2]);
  for (var k = 0u; k < area.counts.x * area.counts.y; k++) {
    let slot = params.firstGaussian + ends[i] - 1u - k;
    if (slot >= params.capacity) { continue; }
    let offset = (vec2f(vec2u(k % area.counts.x, k / area.counts.x)) + 0.5) * spacing - 0.5 * area.size;
    let mean = area.centre + area.axes * vec3f(offset, 0.0);
    gaussians[slot] = Gaussian(mean, OPACITY, rotation, vec3f(sigma, THICKNESS * sigma.y), color_at(xy));
  }
}
