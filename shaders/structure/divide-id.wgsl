// Gives each pixel of one id to the nearest of the objects that share it.
struct Params {
  id: u32,
  partCount: u32,
}

const DIRECTIONS = 24u;

struct Part {
  centre: vec3f,
  id: u32,
  // Its `Outline`, in metres.
  reaches: array<f32, DIRECTIONS>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> parts: array<Part>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;

fn distance_to_outline(part: u32, point: vec3f) -> f32 {
  let turn = mat2x2f(cos(radians(15.0)), sin(radians(15.0)), -sin(radians(15.0)), cos(radians(15.0)));
  var direction = vec2f(1.0, 0.0);
  var most = -1e6;
  for (var i = 0u; i < DIRECTIONS; i++) {
    most = max(most, dot(point.xz, direction) - parts[part].reaches[i]);
    direction = turn * direction;
  }
  return most;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let index = pixel_index(frame, id.xy);
  if (pixel_id(pixels[index]) != params.id) { return; }
  let depth = pixel_depth(pixels[index]);
  let eye = frame.worldFromCamera[3].xyz;
  let ray = world_point(frame, id.xy, 1.0) - eye;
  var nearest = 0u;
  var least = 1e6;
  for (var part = 0u; part < params.partCount; part++) {
    // A pixel without depth has only its direction.
    var away = -dot(normalize(ray), normalize(parts[part].centre - eye));
    if (depth > 0.0) { away = distance_to_outline(part, eye + depth * ray); }
    nearest = select(nearest, part, away < least);
    least = min(least, away);
  }
  pixels[index] = pack_pixel(depth, parts[nearest].id);
}
