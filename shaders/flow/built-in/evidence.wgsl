struct Params {
  grid: Grid,
  id: u32,
  firstFrame: u32,
  endFrame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> hits: array<u32>;
@group(0) @binding(4) var<storage, read> planes: array<vec4f>;
// The object's surface; space seen empty; other surfaces and all beyond the room; space hidden by the object.
@group(0) @binding(5) var<storage, read_write> evidence: array<vec4f>;

// How deep, in voxels, a measured surface vouches for what is behind it.
const SKIN_VOXELS = 2.0;
// A voxel with this share of the pixels that a face-on surface would put in it is fully surface.
const FULL_COVERAGE = 0.35;
const COVERAGE_LEVELS = 5.0;

// Each channel is a ratio or a majority, so that it means the same for one frame and for a hundred.
@compute @workgroup_size(8, 4, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let point = voxel_centre(params.grid, id);
  let size = params.grid.voxel;
  let faceArea = dot(size, size.yzx) / 3.0;
  let skin = SKIN_VOXELS * sqrt(faceArea);
  var empty = 0;
  var own = 0;
  var other = 0;
  var hidden = false;
  var expectedHits = 0.0;
  for (var i = params.firstFrame; i < params.endFrame; i++) {
    let frame = frames[i];
    let seen = project(frame, point);
    if (!in_view(frame, seen)) { continue; }
    let pixel = pixels[pixel_index(frame, vec2u(seen.xy))];
    let isOwn = pixel_id(pixel) == params.id;
    let ahead = pixel_depth(pixel) - seen.z;
    hidden |= isOwn && ahead <= 0.0;
    if (pixel_depth(pixel) == 0.0 || ahead < -skin) { continue; }
    expectedHits += faceArea * frame.focal.x * frame.focal.y / (seen.z * seen.z);
    empty += i32(ahead > 0.0);
    own += i32(ahead <= 0.0 && isOwn);
    other += i32(ahead <= 0.0 && !isOwn);
  }
  var beyond = false;
  for (var i = 0u; i < arrayLength(&planes); i++) { beyond |= dot(planes[i], vec4f(point, 1.0)) < 0.0; }

  let index = voxel_index(params.grid.size, id);
  let coverage = saturate(f32(hits[index]) / max(expectedHits * FULL_COVERAGE, 1.0));
  let isEmpty = empty > own + other;
  let isOther = beyond || (!isEmpty && other > own);
  evidence[index] = vec4f(
    round(coverage * COVERAGE_LEVELS) / COVERAGE_LEVELS,
    f32(isEmpty && !beyond),
    f32(isOther),
    f32(hidden && !isEmpty && !isOther),
  );
}
