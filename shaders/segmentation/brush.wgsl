// Selects the pixels under a stroke that lie on the surface under its middle, and not on what is behind or in front.
struct Params {
  frame: u32,
  dabCount: u32,
  // In pixels.
  radius: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> dabs: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> selection: array<u32>;
@group(0) @binding(5) var<storage, read> colors: array<u32>;

// Of the brush's radius: a surface at 70 degrees to the picture goes back this far.
const REACH = 3.0;
// Where there is no depth, colour decides.
const SAME_COLOR = 0.25;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.frame];
  if (any(id.xy >= frame.size)) { return; }
  let own = pixel_index(frame, id.xy);
  let depth = pixel_depth(pixels[own]);
  for (var i = 0u; i < params.dabCount; i++) {
    if (distance(dabs[i], vec2f(id.xy) + 0.5) > params.radius) { continue; }
    let dab = pixel_index(frame, min(vec2u(dabs[i]), frame.size - 1u));
    let middle = pixel_depth(pixels[dab]);
    let isAsNear = abs(depth - middle) < middle * (0.01 + REACH * params.radius / frame.focal.x);
    let isAlike = distance(unpack4x8unorm(colors[own]).rgb, unpack4x8unorm(colors[dab]).rgb) < SAME_COLOR;
    if (select(isAsNear, isAlike, min(depth, middle) == 0.0)) {
      selection[id.y * frame.size.x + id.x] = 1u;
      return;
    }
  }
}
