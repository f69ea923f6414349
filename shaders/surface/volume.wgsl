// What the passes of depth fusion share.
struct Volume {
  grid: Grid,
  id: u32,
  // Metres behind a measured surface: to where its distance is believed in full, and to where at all.
  skin: f32,
  band: f32,
  leniency: f32,
}

@group(0) @binding(0) var<uniform> volume: Volume;
// In bands and negative inside: first the prior, and in the end the result.
@group(0) @binding(1) var<storage, read_write> distances: array<f32>;
// A weighted sum of distances and the weight, from frames that see a surface near the voxel; then the same from
// frames that see far past it.
@group(0) @binding(2) var<storage, read_write> sums: array<vec4f>;
@group(0) @binding(3) var<storage, read> planes: array<vec4f>;

// A prior this large either way marks a voxel that is far from any surface, which the frames skip.
const SETTLED = 2.0;

// In bands, to the nearest of the floor and the walls; negative beyond them.
fn room_distance(point: vec3f) -> f32 {
  var nearest = 1e6;
  for (var i = 0u; i < arrayLength(&planes); i++) { nearest = min(nearest, dot(planes[i], vec4f(point, 1.0))); }
  return nearest / volume.band;
}
