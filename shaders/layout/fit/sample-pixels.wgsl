// Draws the pixels that a fit looks at: for each body, POINTS inside its masks, then RIMS on their outlines.
struct Params {
  seed: u32,
  count: u32,
}

struct Draw {
  // The box of its measured points. What lies outside is seen through a sloppy mask.
  low: vec3f,
  id: u32,
  high: vec3f,
}

@group(0) @binding(0) var<uniform> sampling: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
@group(0) @binding(4) var<storage, read> draws: array<Draw>;
// Each body has VIEWS of these, a view as often as it should be drawn.
@group(0) @binding(5) var<storage, read> rectangles: array<ObjectView>;
@group(0) @binding(6) var<storage, read_write> samples: array<Sample>;

const ATTEMPTS = 200u;
// How many pixels a mask's edge may lie from the step in depth that it stands for.
const EDGE_REACH = 3;
// The least such step, as a share of the depth.
const STEP = 0.025;
// An edge with no step rests on the mask alone.
const FLUSH_WEIGHT = 0.15;

// Nothing is known outside the frame.
fn pixel_at(frame: Frame, xy: vec2i) -> u32 {
  if (any(vec2u(xy) >= frame.size)) { return 0u; }
  return pixels[pixel_index(frame, vec2u(xy))];
}

fn inside_sample(frame: Frame, xy: vec2i) -> Sample {
  let depth = pixel_depth(pixel_at(frame, xy));
  let sides = vec2f(pixel_depth(pixel_at(frame, xy - vec2i(2, 0))), pixel_depth(pixel_at(frame, xy + vec2i(2, 0))));
  let roughness = select(-1.0, abs(depth - 0.5 * (sides.x + sides.y)), all(sides > vec2f(0.0)));
  let color = colors[pixel_index(frame, vec2u(xy))];
  let weight = select(0.0, max(unpack4x8unorm(color).a, 0.01), depth > 0.0);
  return Sample(unproject(frame, vec2f(xy) + 0.5, depth), color, frame.worldFromCamera[3].xyz, weight, vec3f(0.0), roughness);
}

// Where the object ends between a pixel inside its mask and one outside, unless something in front ends the mask.
fn rim_sample(frame: Frame, id: u32, start: vec2i, end: vec2i) -> Sample {
  var inside = start;
  var outside = end;
  while (any(abs(outside - inside) > vec2i(1))) {
    let middle = (inside + outside) / 2;
    if (pixel_id(pixel_at(frame, middle)) == id) { inside = middle; } else { outside = middle; }
  }
  var outward = vec2f(0.0);
  for (var k = 0; k < 25; k++) {
    let offset = vec2i(k % 5, k / 5) - 2;
    outward += select(vec2f(offset), vec2f(0.0), pixel_id(pixel_at(frame, inside + offset)) == id);
  }
  if (length(outward) < 4.0) { return Sample(); }
  let stride = vec2i(sign(outward)) * select(vec2i(0, 1), vec2i(1, 0), abs(outward.x) > abs(outward.y));

  // Walks across the edge, from the object's last pixel with depth to the next one that has any.
  var depth = 0.0;
  var last = 0;
  var rim = vec3f(0.0);
  for (var k = 1 - EDGE_REACH; k <= EDGE_REACH; k++) {
    let pixel = pixel_at(frame, inside + k * stride);
    let next = pixel_depth(pixel);
    if (next == 0.0 || (depth == 0.0 && pixel_id(pixel) != id)) { continue; }
    let here = vec2f(0.5 * f32(last + k), depth);
    if (depth > 0.0 && next > depth * (1.0 + STEP)) {
      rim = vec3f(here, f32(pixel_id(pixel_at(frame, inside + EDGE_REACH * stride)) != id));
      break;
    }
    if (next < depth * (1.0 - STEP)) { return Sample(); }
    if (depth > 0.0 && rim.z == 0.0 && pixel_id(pixel) != id) { rim = vec3f(here, FLUSH_WEIGHT); }
    depth = next;
    last = k;
  }
  let uv = vec2f(inside) + 0.5 + rim.x * vec2f(stride);
  let point = unproject(frame, uv, rim.y);
  return Sample(point, 0u, frame.worldFromCamera[3].xyz, rim.z, unproject(frame, uv + normalize(outward), rim.y) - point, -1.0);
}

// Each sample is drawn on its own, so any first few are a fair draw too, and the result never depends on timing.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = flat_index(id, groups);
  if (index >= sampling.count) { return; }
  let body = index / (POINTS + RIMS);
  let slot = index % (POINTS + RIMS);
  let draw = draws[body];
  var state = hash(slot + hash(draw.id + hash(sampling.seed)));
  for (var attempt = 0u; attempt < ATTEMPTS; attempt++) {
    state = hash(state + attempt);
    let view = rectangles[body * VIEWS + state % VIEWS];
    let frame = frames[view.frame];
    let xy = vec2i(view.corner + vec2u(hash(state + 1u), hash(state + 2u)) % view.size);
    if (pixel_id(pixel_at(frame, xy)) != draw.id) { continue; }
    var sample = Sample();
    if (slot < POINTS) {
      sample = inside_sample(frame, xy);
    } else {
      let angle = 6.2831853 * uniform_noise(state, 3u);
      let far = vec2f(cos(angle), sin(angle)) * (length(vec2f(view.size)) + 2.0);
      sample = rim_sample(frame, draw.id, xy, xy + vec2i(far));
    }
    if (sample.weight > 0.0 && all(sample.point >= draw.low) && all(sample.point <= draw.high)) {
      samples[index] = sample;
      return;
    }
  }
}
