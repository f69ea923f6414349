struct Params {
  grid: Grid,
  id: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<uniform> batch: Batch;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> hits: array<u32>;
@group(0) @binding(4) var<storage, read> planes: array<vec4f>;
// While the frames vote: empty over solid; another thing over the object; hidden by the object; and the pixels that
// a face-on surface would put in the voxel.
// Once decided: the object's surface; seen empty; another thing, or beyond the room; hidden by the object.
@group(0) @binding(5) var<storage, read_write> evidence: array<vec4f>;

// How deep, in voxels, a measured surface vouches for what is behind it.
const SKIN_VOXELS = 2.0;
// A voxel with this share of a face-on surface's pixels is fully surface.
const FULL_COVERAGE = 0.35;
const COVERAGE_LEVELS = 5.0;

@compute @workgroup_size(8, 4, 2)
fn vote(@builtin(global_invocation_id) id: vec3u) {
  let point = voxel_centre(params.grid, id);
  let faceArea = dot(params.grid.voxel, params.grid.voxel.yzx) / 3.0;
  let skin = SKIN_VOXELS * sqrt(faceArea);
  var votes = vec4f(0.0);
  for (var i = 0u; i < batch.count; i++) {
    let frame = batch.frames[i];
    let seen = project(frame, point);
    if (!in_view(frame, seen)) { continue; }
    let pixel = pixels[pixel_index(frame, vec2u(seen.xy))];
    let isOwn = pixel_id(pixel) == params.id;
    let ahead = pixel_depth(pixel) - seen.z;
    votes.z += f32(isOwn && ahead <= 0.0);
    if (pixel_depth(pixel) == 0.0 || ahead < -skin) { continue; }
    votes.x += select(-1.0, 1.0, ahead > 0.0);
    votes.y += select(select(1.0, -1.0, isOwn), 0.0, ahead > 0.0);
    votes.w += faceArea * frame.focal.x * frame.focal.y / (seen.z * seen.z);
  }
  evidence[voxel_index(params.grid.size, id)] += votes;
}

// Each channel is a ratio or a majority, so that it means the same for one frame and for a hundred.
@compute @workgroup_size(8, 4, 2)
fn decide(@builtin(global_invocation_id) id: vec3u) {
  let point = voxel_centre(params.grid, id);
  var beyond = false;
  for (var i = 0u; i < arrayLength(&planes); i++) { beyond |= dot(planes[i], vec4f(point, 1.0)) < 0.0; }

  let index = voxel_index(params.grid.size, id);
  let votes = evidence[index];
  let coverage = saturate(f32(hits[index]) / max(votes.w * FULL_COVERAGE, 1.0));
  let isEmpty = votes.x > 0.0;
  let isOther = beyond || (!isEmpty && votes.y > 0.0);
  evidence[index] = vec4f(
    round(coverage * COVERAGE_LEVELS) / COVERAGE_LEVELS,
    f32(isEmpty && !beyond),
    f32(isOther),
    f32(votes.z > 0.0 && !isEmpty && !isOther),
  );
}
