struct Params {
  boxFromWorld: mat4x4f,
  low: vec3f,
  high: vec3f,
  range: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;
// By id: whether any of its depth was kept, and whether any was cut.
@group(0) @binding(3) var<storage, read_write> fates: array<atomic<u32>>;

const KEPT = 1u;
const CUT = 2u;

@compute @workgroup_size(8, 8)
fn cut(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  let pixel = pixels[i];
  if (pixel_depth(pixel) == 0.0) { return; }
  let point = world_point(frame, id.xy, pixel_depth(pixel));
  let inBox = (params.boxFromWorld * vec4f(point, 1.0)).xyz;
  let isKept = all(inBox >= params.low) && all(inBox <= params.high) && distance(point, frame.worldFromCamera[3].xyz) <= params.range;
  if (!isKept) { pixels[i] = 0u; }
  if (pixel_id(pixel) != 0u) { atomicOr(&fates[pixel_id(pixel)], select(CUT, KEPT, isKept)); }
}

// Otherwise an object outside would come back from the outline of its pixels that have no depth.
@compute @workgroup_size(8, 8)
fn forget(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  if (atomicLoad(&fates[pixel_id(pixels[i])]) == CUT) { pixels[i] = 0u; }
}
