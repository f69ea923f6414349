// Lists the voxels that the frames agree on. Flying pixels and passers-by are mostly seen through.
struct Voxel {
  cell: vec3i,
  slot: u32,
  sightings: u32,
  // Those away from the picture's border, and the nearest one's depth.
  goodSightings: u32,
  nearest: f32,
  unused: u32,
}

@group(0) @binding(3) var<storage, read> pixels: array<u32>;
@group(0) @binding(4) var<storage, read> keys: array<u32>;
@group(0) @binding(5) var<storage, read> sums: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> voxels: array<Voxel>;
@group(0) @binding(7) var<storage, read_write> voxelCount: atomic<u32>;

const BORDER = 0.12;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let slot = params.firstSlot + id.x;
  if (slot >= params.slotCount || keys[slot] == NO_KEY) { return; }
  var voxel = Voxel(key_cell(keys[slot]), slot, 0u, 0u, params.maxDepth, 0u);
  let offset = (vec3f(sums[slot].yzw) / f32(sums[slot].x) + 0.5) / OFFSET_STEPS;
  let point = (vec3f(voxel.cell) + offset) * params.voxelSize;
  var seenThrough = 0u;
  for (var f = 0u; f < arrayLength(&frames); f++) {
    let frame = frames[f];
    let seen = project(frame, point);
    if (!in_view(frame, seen) || seen.z > params.maxDepth) { continue; }
    let tolerance = params.voxelSize + 0.003 * seen.z * seen.z;
    // A point on a silhouette may fall just off it, so the pixels around it have a say.
    let step = max(1.0, 0.4 * params.voxelSize * frame.focal.x / seen.z);
    var hit = false;
    var through = true;
    for (var tap = 0u; tap < 5u; tap++) {
      let corner = select(vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0, vec2f(0.0), tap == 4u);
      let xy = vec2u(clamp(seen.xy + corner * step, vec2f(0.0), vec2f(frame.size - 1u)));
      let beyond = pixel_depth(pixels[pixel_index(frame, xy)]) - seen.z;
      hit = hit || abs(beyond) <= tolerance;
      through = through && beyond > tolerance;
    }
    seenThrough += u32(through);
    voxel.sightings += u32(hit);
    if (hit && all(abs(seen.xy / vec2f(frame.size) - 0.5) < vec2f(0.5 - BORDER))) {
      voxel.goodSightings++;
      voxel.nearest = min(voxel.nearest, seen.z);
    }
  }
  // Sensors miss a thin leg in many frames.
  if (3u * voxel.sightings <= seenThrough) { return; }
  let i = atomicAdd(&voxelCount, 1u);
  if (i < arrayLength(&voxels)) { voxels[i] = voxel; }
}
