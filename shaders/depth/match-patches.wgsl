struct Params {
  partners: vec4u,
  cells: vec2u,
  partnerCount: u32,
  frame: u32,
  // The inverse depths to search.
  farthest: f32,
  nearest: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
// By frame and cell: an image position and its depth, or zeros.
@group(0) @binding(3) var<storage, read_write> matches: array<vec4f>;

const STEPS = 96u;
const TAPS = 25;
// In pixels: between a patch's taps, and from its middle to past its rim.
const SPACING = 1.0;
const MARGIN = 4.0;
// Of 255, root mean square.
const MIN_CONTRAST = 2.5;
// In normalised cross-correlation: the best depth's, and its lead over any other peak.
const MIN_LIKENESS = 0.8;
const MIN_LEAD = 0.1;

var<private> own: array<f32, TAPS>;

fn grey(frame: Frame, xy: vec2u) -> f32 {
  return f32(extractBits(colors[pixel_index(frame, xy)], 8u, 8u));
}

fn smooth_grey(frame: Frame, at: vec2f) -> f32 {
  let xy = vec2u(at - 0.5);
  let share = fract(at - 0.5);
  let above = mix(grey(frame, xy), grey(frame, xy + vec2u(1u, 0u)), share.x);
  return mix(above, mix(grey(frame, xy + vec2u(0u, 1u)), grey(frame, xy + 1u), share.x), share.y);
}

fn tap_offset(tap: i32) -> vec2f {
  return vec2f(f32(tap % 5 - 2), f32(tap / 5 - 2));
}

// How like the patch at `at` a partner's is, if the surface faces the camera at that depth.
fn likeness_in(frame: Frame, other: Frame, at: vec2f, depth: f32, isExact: bool) -> f32 {
  let middle = project(other, unproject(frame, at, depth));
  let across = project(other, unproject(frame, at + vec2f(SPACING, 0.0), depth)).xy - middle.xy;
  let down = project(other, unproject(frame, at + vec2f(0.0, SPACING), depth)).xy - middle.xy;
  let reach = 2.0 * (abs(across) + abs(down)) + 1.0;
  if (middle.z <= 0.0 || any(middle.xy < reach) || any(middle.xy > vec2f(other.size) - reach)) { return 0.0; }
  var sums = vec3f(0.0);
  for (var tap = 0; tap < TAPS; tap++) {
    let there = middle.xy + mat2x2f(across, down) * tap_offset(tap);
    var value = 0.0;
    if (isExact) { value = smooth_grey(other, there); } else { value = grey(other, vec2u(there)); }
    sums += vec3f(1.0, value, own[tap]) * value;
  }
  return sums.z * inverseSqrt(max(sums.y - sums.x * sums.x / f32(TAPS), 1.0));
}

// The mean of the two best partners, since the rest may not see the point.
fn likeness(frame: Frame, at: vec2f, step: f32, isExact: bool) -> f32 {
  let depth = depth_of(step);
  var best = vec2f(-1.0);
  for (var k = 0u; k < params.partnerCount; k++) {
    let value = likeness_in(frame, frames[params.partners[k]], at, depth, isExact);
    best = vec2f(max(best.x, value), max(best.y, min(best.x, value)));
  }
  return select((best.x + best.y) / 2.0, best.x, params.partnerCount == 1u);
}

fn depth_of(step: f32) -> f32 {
  return 1.0 / mix(params.farthest, params.nearest, step / f32(STEPS));
}

fn steepest_pixel(frame: Frame, cell: vec2u) -> vec2f {
  let size = (vec2f(frame.size) - 2.0 * MARGIN) / vec2f(params.cells);
  let low = vec2u(MARGIN + vec2f(cell) * size);
  var best = vec3f(vec2f(low), 0.0);
  for (var y = low.y; y < low.y + u32(size.y); y++) {
    for (var x = low.x; x < low.x + u32(size.x); x++) {
      let across = grey(frame, vec2u(x + 1u, y)) - grey(frame, vec2u(x - 1u, y));
      let slope = length(vec2f(across, grey(frame, vec2u(x, y + 1u)) - grey(frame, vec2u(x, y - 1u))));
      if (slope > best.z) { best = vec3f(f32(x), f32(y), slope); }
    }
  }
  return best.xy + 0.5;
}

// Fills `own` with a mean of 0 and a length of 1, and gives the contrast that it had.
fn read_patch(frame: Frame, at: vec2f) -> f32 {
  var sums = vec2f(0.0);
  for (var tap = 0; tap < TAPS; tap++) {
    own[tap] = grey(frame, vec2u(at + tap_offset(tap) * SPACING));
    sums += vec2f(1.0, own[tap]) * own[tap];
  }
  let spread = sqrt(max(sums.y - sums.x * sums.x / f32(TAPS), 1.0));
  for (var tap = 0; tap < TAPS; tap++) { own[tap] = (own[tap] - sums.x / f32(TAPS)) / spread; }
  return spread / sqrt(f32(TAPS));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= params.cells)) { return; }
  let frame = frames[params.frame];
  let at = steepest_pixel(frame, id.xy);
  if (read_patch(frame, at) < MIN_CONTRAST) { return; }

  var best = vec2f(0.0, -1.0);
  var rival = -1.0;
  var recent = vec2f(-1.0);
  for (var step = 0u; step <= STEPS; step++) {
    let value = likeness(frame, at, f32(step), false);
    if (recent.y > recent.x && recent.y >= value) {
      if (f32(step) - best.x > 4.0) { rival = max(rival, min(best.y, recent.y)); }
      if (recent.y > best.y) { best = vec2f(f32(step) - 1.0, recent.y); }
    }
    recent = vec2f(recent.y, value);
  }
  if (best.y < rival + MIN_LEAD) { return; }

  best.y = likeness(frame, at, best.x, true);
  for (var reach = 1.0; reach > 0.05; reach /= 2.0) {
    let middle = best.x;
    for (var side = -1.0; side < 2.0; side += 2.0) {
      let value = likeness(frame, at, middle + side * reach, true);
      if (value > best.y) { best = vec2f(middle + side * reach, value); }
    }
  }
  if (best.y < MIN_LIKENESS || best.x < 0.0) { return; }
  matches[(params.frame * params.cells.y + id.y) * params.cells.x + id.x] = vec4f(at, depth_of(best.x), 0.0);
}
