struct Params {
  // As a share of the depth.
  tolerance: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;
// For each frame, padded with itself.
@group(0) @binding(4) var<storage, read> partners: array<array<u32, PARTNERS>>;

const PARTNERS = 10u;

// A pixel takes the mean depth of the frames that agree with it, itself among them, and none unless they
// outnumber those that see past it.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  let depth = pixel_depth(before[i]);
  if (depth == 0.0) { return; }
  let point = world_point(frame, id.xy, depth);
  var sum = vec2f(depth, 1.0);
  var past = 0.0;
  for (var k = 0u; k < PARTNERS && partners[id.z][k] != id.z; k++) {
    let other = frames[partners[id.z][k]];
    let seen = project(other, point);
    if (!in_view(other, seen)) { continue; }
    let there = pixel_depth(before[pixel_index(other, vec2u(seen.xy))]);
    let beyond = there / seen.z - 1.0;
    if (abs(beyond) < params.tolerance) { sum += vec2f(project(frame, unproject(other, seen.xy, there)).z, 1.0); }
    past += f32(beyond >= params.tolerance);
  }
  pixels[i] = pack_pixel(select(0.0, sum.x / sum.y, sum.y > past), pixel_id(before[i]));
}
