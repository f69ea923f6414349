// Marks the pixels whose measured surface the map lacks.
struct Params {
  frame: Frame,
  depthNoise: f32,
  range: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> image: array<Pixel>;
@group(0) @binding(3) var<storage, read_write> missing: array<u32>;
@group(0) @binding(4) var<storage, read> guessed: array<u32>;

const MIN_OPACITY = 0.7;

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
  let seedDepth = pixel_depth(guessed[params.frame.firstPixel + i]);
  missing[i] = u32(lacks && seedDepth > 0.0 && seedDepth < params.range);
}
