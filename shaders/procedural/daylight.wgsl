// Lights one frame from many directions, each with a depth map for its shadows. Their penumbras add up to soft ones.
@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> colors: array<u32>;
@group(0) @binding(3) var<storage, read> lights: array<Frame>;
@group(0) @binding(4) var<storage, read> shadows: array<u32>;

const AMBIENT = vec3f(0.44, 0.42, 0.41);
const SKY = vec3f(1.04, 1.03, 1.0);
// About a pixel of a light's depth map.
const LIFT_METRES = 0.035;

fn point_at(frame: Frame, xy: vec2i) -> vec3f {
  let inside = vec2u(clamp(xy, vec2i(0), vec2i(frame.size) - 1));
  return world_point(frame, inside, pixel_depth(pixels[pixel_index(frame, inside)]));
}

// The shorter of the two steps, since the other may cross an edge.
fn tangent(frame: Frame, xy: vec2i, step: vec2i, point: vec3f) -> vec3f {
  let ahead = point_at(frame, xy + step) - point;
  let behind = point - point_at(frame, xy - step);
  return select(behind, ahead, length(ahead) < length(behind));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[0];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  if (pixel_depth(pixels[i]) == 0.0) {
    colors[i] = 0u;
    return;
  }
  let xy = vec2i(id.xy);
  let point = point_at(frame, xy);
  let normal = normalize(cross(tangent(frame, xy, vec2i(0, 2), point), tangent(frame, xy, vec2i(2, 0), point)));
  var lit = 0.0;
  for (var k = 0u; k < arrayLength(&lights); k++) {
    let light = lights[k];
    let seen = project(light, point + normal * LIFT_METRES);
    let texel = vec2u(clamp(seen.xy, vec2f(0.0), vec2f(light.size - 1u)));
    let blocker = pixel_depth(shadows[pixel_index(light, texel)]);
    let open = blocker == 0.0 || blocker > seen.z - LIFT_METRES;
    lit += f32(open) * max(dot(normal, -light.worldFromCamera[2].xyz), 0.0);
  }
  let radiance = AMBIENT + SKY * lit / f32(arrayLength(&lights));
  colors[i] = pack4x8unorm(vec4f(unpack4x8unorm(colors[i]).rgb * pow(radiance, vec3f(1.0 / 2.2)), 1.0));
}
