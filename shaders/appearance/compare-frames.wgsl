struct Params {
  points: u32,
  // The size of a pixel on a surface, in a typical frame.
  pixelMetres: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
@group(0) @binding(4) var<storage, read> points: array<f32>;
// By frame, then by point: four bytes, which are 0 where the frame does not see it.
@group(0) @binding(5) var<storage, read_write> seenAs: array<u32>;

const LINES = array(vec2i(1, 0), vec2i(0, 1), vec2i(1, 1), vec2i(1, -1));
const REACH = 7;
// Of 1. A line with less contrast shows only noise.
const MIN_CONTRAST = 0.08;

// Where a frame sees a point, and how deep; or zeros.
fn sighting(id: vec3u) -> vec3f {
  if (id.x >= params.points) { return vec3f(0.0); }
  let frame = frames[id.y];
  let seen = project(frame, vec3f(points[id.x * 3u], points[id.x * 3u + 1u], points[id.x * 3u + 2u]));
  if (!in_view(frame, seen)) { return vec3f(0.0); }
  return seen * f32(abs(pixel_depth(pixels[pixel_index(frame, vec2u(seen.xy))]) - seen.z) < 0.015 * seen.z);
}

@compute @workgroup_size(64, 1)
fn color(@builtin(global_invocation_id) id: vec3u) {
  let seen = sighting(id);
  if (seen.z > 0.0) { seenAs[id.y * params.points + id.x] = colors[pixel_index(frames[id.y], vec2u(seen.xy))]; }
}

// Along four lines, the steepest step as a share of the whole contrast: an edge n pixels wide gives 1 / n.
@compute @workgroup_size(64, 1)
fn sharpness(@builtin(global_invocation_id) id: vec3u) {
  let seen = sighting(id);
  if (seen.z == 0.0) { return; }
  let frame = frames[id.y];
  // A close frame may spread an edge over more pixels, and still show it as well as the others.
  let stride = max(1, i32(round(params.pixelMetres * frame.focal.x / seen.z)));
  var shares = vec4f(0.0);
  for (var line = 0; line < 4; line++) {
    var span = vec2f(1.0, 0.0);
    var steepest = 0.0;
    var last = 0.0;
    for (var k = -REACH; k <= REACH; k++) {
      let xy = clamp(vec2i(seen.xy) + LINES[line] * k * stride, vec2i(0), vec2i(frame.size) - 1);
      let grey = dot(unpack4x8unorm(colors[pixel_index(frame, vec2u(xy))]).rgb, vec3f(0.3, 0.6, 0.1));
      span = vec2f(min(span.x, grey), max(span.y, grey));
      if (k > -REACH) { steepest = max(steepest, abs(grey - last)); }
      last = grey;
    }
    if (span.y - span.x > MIN_CONTRAST) { shares[line] = steepest / (span.y - span.x); }
  }
  seenAs[id.y * params.points + id.x] = pack4x8unorm(shares);
}
