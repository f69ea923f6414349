struct Params {
  depthNoise: f32,
  dropout: f32,
  maskError: f32,
  seed: u32,
  frameSeed: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;

// Pixels across a patch that shares one mask error, and metres across a patch that returns no depth.
const MASK_PATCH = 12u;
const DROPOUT_PATCH = 0.17;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  var depth = pixel_depth(before[i]);
  // Dark and shiny patches belong to the surface, so every frame loses the same ones.
  let cell = bitcast<vec3u>(vec3i(floor(world_point(frame, id.xy, depth) / DROPOUT_PATCH + 0.37)));
  let lost = uniform_noise(hash(hash(cell.x) + cell.y) + cell.z, params.seed) < params.dropout;
  let seed = params.seed + 4u * params.frameSeed;
  depth = select(depth + params.depthNoise * depth * depth * normal_noise(i, seed + 1u), 0.0, lost);

  let maskPatch = pixel_index(frame, id.xy / MASK_PATCH);
  let error = vec2f(normal_noise(maskPatch, seed + 2u), normal_noise(maskPatch, seed + 3u));
  let source = clamp(round(vec2f(id.xy) + error * params.maskError), vec2f(0.0), vec2f(frame.size - 1u));
  pixels[i] = pack_pixel(depth, pixel_id(before[pixel_index(frame, vec2u(source))]));
}
