// What the passes of texture baking share.
struct Atlas {
  worldFromMesh: mat4x4f,
  size: vec2u,
  triangles: u32,
  id: u32,
  photoScale: u32,
  // Metres within which a frame's depth is this surface's.
  band: f32,
  // Metres over which a measured colour fades into the generated one.
  blendReach: f32,
  // What the colour of the frames at hand counts for.
  trust: f32,
}

@group(0) @binding(0) var<uniform> atlas: Atlas;
// Each texel's point in the world, and its colour.
@group(0) @binding(1) var<storage, read_write> surfels: array<Vertex>;
// Packed, with a last byte that is 0 for a texel outside every chart.
@group(0) @binding(2) var<storage, read_write> surfelNormals: array<u32>;

fn texel_index(texel: vec2u) -> u32 {
  return texel.y * atlas.size.x + texel.x;
}
