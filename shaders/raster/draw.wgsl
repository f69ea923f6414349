@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> vertices: array<Vertex>;
// A mesh has white vertices and a texture, or its own colours and a white texture.
@group(0) @binding(2) var<storage, read> uvs: array<vec2f>;
@group(0) @binding(3) var image: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;

// 0 shows the colours as they are, for meshes whose colours came from photographs.
override LIGHTING: f32;

const NEAR = 0.02;
const LIGHT = vec3f(0.39, 0.78, 0.49);

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) color: vec3f,
  @location(2) uv: vec2f,
  @location(3) @interpolate(flat) frameAndId: u32,
}

// The instance index carries the frame and the mesh's id, which spares a uniform for each draw.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) frameAndId: u32) -> Varyings {
  let frame = frames[frameAndId >> 16u];
  let v = vertices[index];
  let p = (frame.cameraFromWorld * vec4f(v.position, 1.0)).xyz;
  let ndc = (p.xy * frame.focal + frame.centre * p.z) / vec2f(frame.size) * 2.0 - p.z;
  // Reversed depth with no far plane.
  return Varyings(vec4f(ndc.x, -ndc.y, NEAR, p.z), v.position, unpack4x8unorm(v.color).rgb, uvs[index], frameAndId);
}

// The lighting does not depend on the camera, so all frames agree on a point's colour.
@fragment
fn fragment(in: Varyings) -> @location(0) vec2u {
  let normal = normalize(cross(dpdy(in.world), dpdx(in.world)));
  let color = in.color * textureSample(image, bilinear, in.uv).rgb;
  let shade = 0.76 + 0.08 * normal.y + 0.2 * dot(normal, LIGHT);
  return vec2u(pack_pixel(1.0 / in.clip.w, in.frameAndId & 0xffffu), pack4x8unorm(vec4f(color * mix(1.0, shade, LIGHTING), 1.0)));
}
