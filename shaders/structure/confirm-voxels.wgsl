// Lists the voxels that the frames agree on. Flying pixels and passers-by are mostly seen through.
struct Voxel {
  cell: vec3i,
  // With the flags IS_CLEAR and IS_INFERRED.
  slot: u32,
  // The mean of the frames' normals: short at an edge, and on a sheet seen from both sides.
  normal: vec3f,
  // Sightings away from the picture's border.
  goodSightings: u32,
  // The mean sRGB, from 0 to 1.
  color: vec3f,
  // The depth of the nearest good sighting.
  nearest: f32,
  // The mean of its points, in voxels.
  centre: vec3f,
}

@group(0) @binding(3) var<storage, read> pixels: array<u32>;
@group(0) @binding(4) var<storage, read> keys: array<u32>;
@group(0) @binding(5) var<storage, read> sums: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> voxels: array<Voxel>;
@group(0) @binding(7) var<storage, read_write> voxelCount: atomic<u32>;
@group(0) @binding(8) var<storage, read> colors: array<u32>;

const IS_INFERRED = 1u << 29u;
const BORDER = 0.12;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let slot = params.firstSlot + id.x;
  if (slot >= params.slotCount || keys[slot] == NO_KEY) { return; }
  let cell = key_cell(keys[slot]);
  let offset = (vec3f(sums[slot].yzw) / f32(sums[slot].x & ~IS_CLEAR) + 0.5) / OFFSET_STEPS;
  var voxel = Voxel(cell, slot | (sums[slot].x & IS_CLEAR), vec3f(0.0), 0u, vec3f(0.0), params.maxDepth, vec3f(cell) + offset);
  let point = voxel.centre * params.voxelSize;
  var weights = vec2f(1e-9);
  var sightings = 0u;
  var inferred = 0u;
  var seenThrough = 0u;
  for (var f = 0u; f < arrayLength(&frames); f++) {
    let frame = frames[f];
    let seen = project(frame, point);
    if (!in_view(frame, seen) || seen.z > params.maxDepth) { continue; }
    let tolerance = params.voxelSize + 0.003 * seen.z * seen.z;
    // A point on a silhouette may fall just off it, so the pixels around it have a say.
    let step = max(1.0, 0.4 * params.voxelSize * frame.focal.x / seen.z);
    var hit = false;
    var hitAt = vec2u(0u);
    var through = true;
    for (var tap = 0u; tap < 5u; tap++) {
      let corner = select(vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0, vec2f(0.0), tap == 4u);
      let xy = vec2u(clamp(seen.xy + corner * step, vec2f(0.0), vec2f(frame.size - 1u)));
      let beyond = pixel_depth(pixels[pixel_index(frame, xy)]) - seen.z;
      hit = hit || abs(beyond) <= tolerance;
      hitAt = select(hitAt, xy, abs(beyond) <= tolerance);
      through = through && beyond > tolerance;
    }
    seenThrough += u32(through);
    sightings += u32(hit);
    if (!hit) { continue; }
    let weight = 1.0 / (seen.z * seen.z);
    let normal = local_plane(frame, hitAt, max(TAP_ANGLE, 0.5 * params.voxelSize / seen.z)).normal;
    voxel.normal += weight * normal;
    let color = colors[pixel_index(frame, hitAt)];
    voxel.color += weight * unpack4x8unorm(color).rgb;
    inferred += u32((color >> 24u) == INFERRED_CONFIDENCE);
    weights += weight * vec2f(length(normal), 1.0);
    if (all(abs(seen.xy / vec2f(frame.size) - 0.5) < vec2f(0.5 - BORDER))) {
      voxel.goodSightings++;
      voxel.nearest = min(voxel.nearest, seen.z);
    }
  }
  // Sensors miss a thin leg in many frames.
  if (3u * sightings <= seenThrough) { return; }
  if (2u * inferred > sightings) { voxel.slot |= IS_INFERRED; }
  voxel.normal /= weights.x;
  voxel.color /= weights.y;
  let i = atomicAdd(&voxelCount, 1u);
  if (i < arrayLength(&voxels)) { voxels[i] = voxel; }
}
