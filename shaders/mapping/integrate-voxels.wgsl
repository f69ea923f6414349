struct Params {
  frame: Frame,
  grid: VoxelGrid,
  firstWord: vec3i,
  depthNoise: f32,
  words: vec3u,
  range: f32,
  // Pixels with no depth count as free this far.
  blindRange: f32,
  // The longest footprint of a pixel that shows detail.
  sharpMetres: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> voxels: array<atomic<u32>>;
// The box of the words that changed: the negated least corner, and the greatest, each plus CHANGE_BIAS.
@group(0) @binding(3) var<storage, read_write> changed: array<atomic<i32>, 6>;

// The agent itself fills this much.
const BODY_METRES = 0.12;

fn note_change(word: vec3i) {
  let first = first_voxel(params.grid, word);
  for (var axis = 0; axis < 3; axis++) {
    atomicMax(&changed[axis], CHANGE_BIAS - first[axis]);
    atomicMax(&changed[3 + axis], CHANGE_BIAS + first[axis] + select(0, 31, axis == 0));
  }
}

fn depth_at(xy: vec2u) -> f32 {
  return pixel_depth(pixels[pixel_index(params.frame, min(xy, params.frame.size - 1u))]);
}

@compute @workgroup_size(8, 8)
fn mark_surfaces(@builtin(global_invocation_id) id: vec3u) {
  let depth = depth_at(id.xy);
  if (any(id.xy >= params.frame.size) || depth == 0.0 || depth > params.range) { return; }
  let voxel = voxel_of(world_point(params.frame, id.xy, depth));
  let word = word_of(params.grid, voxel);
  if (!holds_word(params.grid, word)) { return; }
  let i = 4u * word_index(params.grid, word);
  let bit = bit_of(voxel);
  if ((atomicLoad(&voxels[i + SHARP]) & bit) != 0u) { return; }
  if ((atomicOr(&voxels[i + SURFACE], bit) & bit) == 0u) { note_change(word); }
  let ahead = abs(vec2f(depth_at(id.xy + vec2u(1u, 0u)), depth_at(id.xy + vec2u(0u, 1u))) - depth);
  let behind = abs(vec2f(depth_at(id.xy - vec2u(1u, 0u)), depth_at(id.xy - vec2u(0u, 1u))) - depth);
  let footprint = length(vec3f(min(ahead, behind), depth / params.frame.focal.x));
  if (footprint < params.sharpMetres) { atomicOr(&voxels[i + SHARP], bit); }
}

// Only voxels that are still unknown are tested, so a known room costs little.
@compute @workgroup_size(1, 8, 8)
fn carve(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= params.words)) { return; }
  let frame = params.frame;
  let word = params.firstWord + vec3i(id);
  let i = 4u * word_index(params.grid, word);
  let first = (frame.cameraFromWorld * vec4f(vec3f(first_voxel(params.grid, word)) * VOXEL, 1.0)).xyz;
  let step = frame.cameraFromWorld[0].xyz * VOXEL;
  var freed = 0u;
  var blank = 0u;
  for (var unknown = ~(atomicLoad(&voxels[i + FREE]) | atomicLoad(&voxels[i + SURFACE])); unknown != 0u; unknown &= unknown - 1u) {
    let k = firstTrailingBit(unknown);
    let p = first + f32(k) * step;
    let seen = vec3f(p.xy / p.z * frame.focal + frame.centre, p.z);
    var reach = 0.0;
    if (in_view(frame, seen)) {
      let depth = depth_at(vec2u(seen.xy));
      blank |= u32(depth == 0.0) << k;
      // Noise may have put the surface too far away, but a true one is never further than where it was marked.
      reach = select(min(depth - params.depthNoise * depth * depth, params.range - 2.0 * VOXEL), params.blindRange, depth == 0.0);
    }
    freed |= u32((reach > 0.0 && p.z < reach) || length(p) < BODY_METRES) << k;
  }
  // The way out of a window stays unknown, so the agent keeps off it, and there is nothing to see there.
  if (blank != 0u) { atomicOr(&voxels[i + GIVEN_UP], blank); }
  if (freed == 0u) { return; }
  atomicOr(&voxels[i + FREE], freed);
  note_change(word);
}
