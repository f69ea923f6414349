@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;

// How far, in pixels, a mask's edge is expected to stray: anywhere, where it spills onto what lies behind, and where
// the whole mask has slipped.
const EDGE_REACH = 3;
const SPILL_REACH = 12;
const SLIP_REACH = 28;
// The voters: frames this many places before and after, since those are the likeliest to overlap.
const VOTER_OFFSETS = array(1, -1, 2, -2, 3, -3, 5, -5, 8, -8, 13, -13);
// A depth step this many pixel widths high is steeper than any surface that a sensor measures.
const FLYING_SLOPE = 12.0;

fn pixel_near(frame: Frame, xy: vec2u, offset: vec2i) -> u32 {
  return before[pixel_index(frame, vec2u(clamp(vec2i(xy) + offset, vec2i(0), vec2i(frame.size) - 1)))];
}

// Whether the pixel hangs between a near surface on one side and a far one on the other.
fn is_flying(frame: Frame, xy: vec2u, depth: f32, along: vec2i) -> bool {
  let a = pixel_depth(pixel_near(frame, xy, along));
  let b = pixel_depth(pixel_near(frame, xy, -along));
  let step = FLYING_SLOPE * depth / frame.focal.x;
  return min(a, b) > 0.0 && min(a, b) < depth - step && max(a, b) > depth + step;
}

// Whether the pixel is of a piece with what lies outside the mask that way, while the object stands well in front.
fn is_spilled(frame: Frame, xy: vec2u, depth: f32, own: u32, outward: vec2i) -> bool {
  let outside = pixel_near(frame, xy, outward * SPILL_REACH);
  let inside = pixel_near(frame, xy, -outward * SPILL_REACH);
  let standsInFront = pixel_id(inside) == own && pixel_depth(inside) > 0.0 && pixel_depth(inside) < depth * 0.9;
  return standsInFront && pixel_id(outside) == 0u && abs(pixel_depth(outside) - depth) < 0.02 * depth;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  let depth = pixel_depth(before[i]);
  let own = pixel_id(before[i]);
  var rival = own;
  for (var side = 0; side < 4; side++) {
    let direction = direction_of(side);
    var other = pixel_id(pixel_near(frame, id.xy, direction * EDGE_REACH));
    if (own != 0u && other == own && rival == own) { other = pixel_id(pixel_near(frame, id.xy, direction * SPILL_REACH)); }
    if (own != 0u && other == own && rival == own) { other = pixel_id(pixel_near(frame, id.xy, direction * SLIP_REACH)); }
    rival = select(rival, other, other != own);
  }
  if (depth == 0.0 || rival == own) { return; }
  if (is_flying(frame, id.xy, depth, vec2i(1, 0)) || is_flying(frame, id.xy, depth, vec2i(0, 1))) {
    pixels[i] = pack_pixel(0.0, own);
    return;
  }
  for (var side = 0; side < 4 && own != 0u; side++) {
    if (is_spilled(frame, id.xy, depth, own, direction_of(side))) {
      pixels[i] = pack_pixel(depth, 0u);
      return;
    }
  }

  let point = world_point(frame, id.xy, depth);
  var lead = 1;
  for (var k = 0; k < 12; k++) {
    let voter = i32(id.z) + VOTER_OFFSETS[k];
    if (voter < 0 || voter >= i32(arrayLength(&frames))) { continue; }
    let seen = project(frames[voter], point);
    if (!in_view(frames[voter], seen)) { continue; }
    let pixel = before[pixel_index(frames[voter], vec2u(seen.xy))];
    if (abs(pixel_depth(pixel) - seen.z) > 0.01 + 0.01 * seen.z) { continue; }
    lead += i32(pixel_id(pixel) == own) - i32(pixel_id(pixel) == rival);
  }
  if (lead < 0) { pixels[i] = pack_pixel(depth, rival); }
}
