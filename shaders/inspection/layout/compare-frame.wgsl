// A frame against a render from its camera: both as pictures, their residuals, and the counts behind the figures.
struct Params {
  frame: Frame,
  // The ends of the colour's ramp and of the depth's.
  most: vec2f,
  tolerance: f32,
  // The object that is counted, or 0 for all.
  only: u32,
}

struct Counts {
  either: atomic<u32>,
  both: atomic<u32>,
  measured: atomic<u32>,
  matched: atomic<u32>,
  colorSum: atomic<u32>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
@group(0) @binding(3) var<storage, read> drawnPixels: array<u32>;
@group(0) @binding(4) var<storage, read> drawnColors: array<u32>;
// The two ramps, one after the other.
@group(0) @binding(5) var<storage, read> shades: array<u32>;
// The photo, the render, and the residuals of colour and depth. What is unknown stays transparent.
@group(0) @binding(6) var<storage, read_write> pictures: array<u32>;
@group(0) @binding(7) var<storage, read_write> counts: Counts;

const OPAQUE = 0xff000000u;

fn shade(ramp: u32, share: f32) -> u32 {
  return shades[ramp * SHADES + u32(saturate(share) * f32(SHADES - 1u) + 0.5)];
}

fn is_counted(pixel: u32) -> bool {
  return pixel_id(pixel) != 0u && (params.only == 0u || pixel_id(pixel) == params.only);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = params.frame.size;
  if (any(id.xy >= size)) { return; }
  let source = pixel_index(params.frame, id.xy);
  let at = id.y * size.x + id.x;
  let area = size.x * size.y;
  let seen = pixels[source];
  let drawn = drawnPixels[at];
  let isDrawn = pixel_depth(drawn) > 0.0;
  let isMeasured = pixel_depth(seen) > 0.0;
  let difference = abs(unpack4x8unorm(colors[source]).rgb - unpack4x8unorm(drawnColors[at]).rgb);
  let colorError = dot(difference, vec3f(1.0 / 3.0));
  // An object's pixel that the render misses is as if drawn far behind.
  let gap = select(1e3, pixel_depth(drawn) - pixel_depth(seen), isDrawn);

  pictures[at] = colors[source] | OPAQUE;
  if (isDrawn) {
    pictures[area + at] = drawnColors[at] | OPAQUE;
    pictures[2u * area + at] = shade(0u, colorError / params.most.x);
  }
  if (isMeasured && (isDrawn || pixel_id(seen) != 0u)) {
    pictures[3u * area + at] = shade(1u, 0.5 + 0.5 * gap / params.most.y);
  }

  // With no shell, an object is drawn even where a wall hides it.
  let isHidden = isMeasured && gap > params.most.y;
  if (is_counted(seen) || (is_counted(drawn) && !isHidden)) { atomicAdd(&counts.either, 1u); }
  if (!is_counted(seen)) { return; }
  if (pixel_id(drawn) == pixel_id(seen)) {
    atomicAdd(&counts.both, 1u);
    atomicAdd(&counts.colorSum, u32(255.0 * colorError + 0.5));
  }
  if (isMeasured) { atomicAdd(&counts.measured, 1u); }
  if (isMeasured && abs(gap) < params.tolerance) { atomicAdd(&counts.matched, 1u); }
}
