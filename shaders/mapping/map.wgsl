// What the map's passes share. Gaussians are stored in runs that lie close together, and a chunk is culled as one.
const CHUNK = 32u;
// No seed is larger, so that no surface is far from a centre. A Gaussian may grow a fifth more.
const MAX_SIGMA = 0.037;
// Nothing of one shows this far from its centre.
const EXTENT = 4.0 * MAX_SIGMA;
// Gaussians are flat: this is their third axis, as a share of the second. It is their outward normal.
const THICKNESS = 0.1;
// Detail is resolved as a camera this far away would see it. Closer looks add no finer Gaussians.
const DETAIL_METRES = 0.7;

// What Adam keeps of a Gaussian. Each word but the three named holds both moments, as two bfloat16.
struct Training {
  // Along its own axes, then its opacity.
  place: vec4u,
  turn: vec3u,
  steps: f32,
  scale: vec3u,
  // A moving mean of the squared error under it, in pixels.
  error: f32,
  color: vec3u,
  // The same for how much of it is left clear.
  clearness: f32,
}

// How far a measured depth may lie from the map's and still be the same surface.
fn depth_tolerance(depth: f32, noise: f32) -> f32 {
  return 0.012 + 0.005 * depth + 3.0 * noise * depth * depth;
}

fn largest(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}
