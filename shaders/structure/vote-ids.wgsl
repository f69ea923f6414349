// Gives each pixel the id that nearby frames mostly have at its point.
@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;

const VOTERS = 8;
const OFFSETS = array(1, -1, 2, -2, 3, -3, 6, -6);

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let own = pixel_index(frame, id.xy);
  let depth = pixel_depth(before[own]);
  let count = i32(arrayLength(&frames));
  if (depth == 0.0) { return; }
  let point = world_point(frame, id.xy, depth);
  // Boyer and Moore's majority vote, in which the pixel's own id has a head start.
  var leader = pixel_id(before[own]);
  var lead = 2;
  for (var k = 0; k < VOTERS; k++) {
    let index = pixel_showing(frames[(i32(id.z) + OFFSETS[k] + 6 * count) % count], point);
    if (index == NOT_SEEN) { continue; }
    let vote = pixel_id(before[index]);
    lead += select(-1, 1, vote == leader);
    if (lead < 0) {
      leader = vote;
      lead = 1;
    }
  }
  pixels[own] = pack_pixel(depth, leader);
}
