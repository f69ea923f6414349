struct Params {
  id: u32,
  count: u32,
  // Metres within which a frame's depth is this vertex's.
  band: f32,
}

struct Vertex {
  position: vec3f,
  // sRGB, then 255 where a frame measured the vertex.
  color: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
@group(0) @binding(4) var<storage, read> qualities: array<u32>;
@group(0) @binding(5) var<storage, read> normals: array<f32>;
@group(0) @binding(6) var<storage, read_write> vertices: array<Vertex>;

// Colour at an edge is partly the background's.
const EDGE_WEIGHT = 0.03;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let v = flat_index(id, groups);
  if (v >= params.count) { return; }
  let point = vertices[v].position;
  let normal = vec3f(normals[v * 3u], normals[v * 3u + 1u], normals[v * 3u + 2u]);
  var sum = vec4f(0.0);
  for (var f = 0u; f < arrayLength(&frames); f++) {
    let frame = frames[f];
    let seen = project(frame, point);
    let facing = dot(normal, normalize(frame.worldFromCamera[3].xyz - point));
    if (!in_view(frame, seen) || facing < 0.1) { continue; }
    let i = pixel_index(frame, vec2u(seen.xy));
    let depth = pixel_depth(pixels[i]);
    if (pixel_id(pixels[i]) != params.id || depth == 0.0 || abs(depth - seen.z) * max(facing, 0.4) > params.band) { continue; }
    // Pixels for each unit of surface, raised to a power so that the sharpest frames are not blurred by the rest.
    let density = facing * frame.focal.x * frame.focal.y / (1e5 * seen.z * seen.z);
    let weight = density * density * mix(EDGE_WEIGHT, 1.0, unpack4x8unorm(qualities[i]).z);
    sum += vec4f(unpack4x8unorm(colors[i]).rgb, 1.0) * weight;
  }
  if (sum.a > 0.0) { vertices[v].color = pack4x8unorm(sum / sum.a); }
}
