// What callers of the rasterizer share with it. A gradient has the struct of its value, and a name that starts with v_.

// Scales are standard deviations, and nothing is behind an activation. The rotation is x, y, z, w, of any length.
struct Gaussian {
  mean: vec3f,
  opacity: f32,
  rotation: vec4f,
  scale: vec3f,
  color: vec3f,
}

// A camera and the range of Gaussians that it sees. Its splats, one for each of those, start at `firstSplat`.
struct View {
  cameraFromWorld: mat4x4f,
  focal: vec2f,
  centre: vec2f,
  size: vec2u,
  firstGaussian: u32,
  gaussianCount: u32,
  firstSplat: u32,
  firstTile: u32,
  firstPixel: u32,
}

struct Pixel {
  // Colour and depth are premultiplied by opacity.
  color: vec3f,
  opacity: f32,
  depth: f32,
  // The depth of the Gaussian that takes the opacity past one half, or 0. It never mixes two surfaces.
  surfaceDepth: f32,
}

fn quat_multiply(a: vec4f, b: vec4f) -> vec4f {
  return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

fn quat_conjugate(q: vec4f) -> vec4f {
  return vec4f(-q.xyz, q.w);
}

fn quat_rotate(q: vec4f, v: vec3f) -> vec3f {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn quat_matrix(q: vec4f) -> mat3x3f {
  let d = 2.0 * q.xyz;
  return mat3x3f(
    1.0 - d.y * q.y - d.z * q.z, d.x * q.y + d.z * q.w, d.x * q.z - d.y * q.w,
    d.x * q.y - d.z * q.w, 1.0 - d.x * q.x - d.z * q.z, d.y * q.z + d.x * q.w,
    d.x * q.z + d.y * q.w, d.y * q.z - d.x * q.w, 1.0 - d.x * q.x - d.y * q.y,
  );
}
