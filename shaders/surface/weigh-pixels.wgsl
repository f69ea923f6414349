@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
// As bytes: how squarely the surface faces the ray (a cosine), how far the depth is trusted, and whether the
// pixel is clear of any edge.
@group(0) @binding(3) var<storage, read_write> qualities: array<u32>;

// Normals come from this many pixels away, which rides over the noise between neighbours.
const REACH = 2;
// Depth and masks are least reliable at an edge, but a thin leg has nothing else.
const EDGE_TRUST = 0.35;

struct Tangent {
  along: vec3f,
  clear: bool,
}

// Of two neighbours on a line: both where the surface is smooth, else the nearer, so that no normal spans a step.
fn tangent(frame: Frame, xy: vec2u, own: u32, offset: vec2i) -> Tangent {
  let here = camera_point(frame, vec2f(xy) + 0.5, pixel_depth(own));
  var steps: array<vec3f, 2>;
  var sameObject = true;
  for (var side = 0; side < 2; side++) {
    let at = vec2i(xy) + offset * (2 * side - 1);
    let pixel = pixels[pixel_index(frame, vec2u(clamp(at, vec2i(0), vec2i(frame.size) - 1)))];
    sameObject &= pixel_id(pixel) == pixel_id(own);
    steps[side] = (camera_point(frame, vec2f(at) + 0.5, pixel_depth(pixel)) - here) * f32(2 * side - 1);
  }
  if (abs(steps[0].z - steps[1].z) < 0.02 * here.z) { return Tangent(steps[0] + steps[1], sameObject); }
  let nearer = select(steps[0], steps[1], abs(steps[1].z) < abs(steps[0].z));
  return Tangent(select(vec3f(vec2f(offset), 0.0), nearer, abs(nearer.z) < 0.03 * here.z), false);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  let own = pixels[i];
  if (pixel_depth(own) == 0.0) { return; }
  let across = tangent(frame, id.xy, own, vec2i(REACH, 0));
  let down = tangent(frame, id.xy, own, vec2i(0, REACH));
  let ray = normalize(camera_point(frame, vec2f(id.xy) + 0.5, 1.0));
  let facing = abs(dot(normalize(cross(across.along, down.along)), ray));
  let clear = across.clear && down.clear;
  let trust = unpack4x8unorm(colors[i]).a * select(EDGE_TRUST, 1.0, clear);
  qualities[i] = pack4x8unorm(vec4f(max(facing, 0.1), trust, f32(clear), 0.0));
}
