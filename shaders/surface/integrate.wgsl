@group(0) @binding(4) var<uniform> batch: Batch;
@group(0) @binding(5) var<storage, read> pixels: array<u32>;
@group(0) @binding(6) var<storage, read> qualities: array<u32>;

// Behind another surface there is another thing, but masks are too rough to be sure of it.
const OCCUPIED_WEIGHT = 0.15;

// One frame's share of the sums. Missing depth says nothing.
fn observe(frame: Frame, point: vec3f) -> vec4f {
  let seen = project(frame, point);
  if (!in_view(frame, seen)) { return vec4f(0.0); }
  let i = pixel_index(frame, vec2u(seen.xy));
  let pixel = pixels[i];
  let alongRay = (pixel_depth(pixel) - seen.z) * length(camera_point(frame, seen.xy, 1.0));
  // A grazing ray may not claim much of what lies behind an edge.
  let limit = select(volume.band, alongRay * 0.4 + volume.band * 0.3, alongRay < 0.0);
  if (limit < -volume.band) { return vec4f(0.0); }
  let quality = unpack4x8unorm(qualities[i]);
  // A ray that skims an edge proves only a pixel's width of clearance. Counting it as more eats thin parts away.
  let clearance = min(select(seen.z / frame.focal.x, volume.band, quality.z > 0.0), volume.band);
  if (alongRay * quality.x >= volume.band) { return vec4f(0.0, 0.0, clearance / volume.band, 1.0) * quality.y; }
  let distance = min(alongRay * quality.x, min(limit, clearance));
  let behind = saturate((distance + volume.band) / (volume.band - volume.skin));
  if (pixel_id(pixel) == volume.id) {
    return vec4f(distance / volume.band, 1.0, 0.0, 0.0) * quality.y * quality.x * behind * behind;
  }
  // The room goes on under the things that stand in it.
  return vec4f(0.0, 0.0, clearance / volume.band, 1.0) * quality.y * OCCUPIED_WEIGHT * behind * f32(volume.id != 0u);
}

@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = voxel_index(volume.grid.size, id);
  if (abs(distances[index]) == SETTLED) { return; }
  var sum = sums[index];
  let point = voxel_centre(volume.grid, id);
  for (var i = 0u; i < batch.count; i++) { sum += observe(batch.frames[i], point); }
  sums[index] = sum;
}
