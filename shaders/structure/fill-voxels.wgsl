struct Sums {
  count: atomic<u32>,
  offsets: array<atomic<u32>, 3>,
}

@group(0) @binding(3) var<storage, read> pixels: array<u32>;
@group(0) @binding(4) var<storage, read_write> keys: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> sums: array<Sums>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.frame];
  let xy = id.xy * params.stride;
  if (any(xy >= frame.size)) { return; }
  let pixel = pixels[pixel_index(frame, xy)];
  let depth = pixel_depth(pixel);
  if (depth == 0.0 || depth > params.maxDepth || !is_in_region(frame, xy, pixel)) { return; }
  var point = world_point(frame, xy, depth);
  var floorIsNear = false;
  var isClear = true;
  for (var i = 0u; i < params.surfaceCount; i++) {
    let height = height_over(surfaces[i], point);
    if (height < clearance(depth)) {
      if (height < PROUD || abs(surfaces[i].normal.y) > 0.5) { return; }
      // A screen lies within the noise of one pixel, but not of the plane through many.
      let plane = local_plane(frame, xy, 2.0 * TAP_ANGLE);
      point = world_point(frame, xy, plane.depth);
      if (dot(plane.normal, surfaces[i].normal) < FACES_THE_SAME_WAY || height_over(surfaces[i], point) < PROUD) { return; }
      isClear = false;
    }
    floorIsNear = floorIsNear || (surfaces[i].normal.y > FACES_THE_SAME_WAY && height < 2.0 * clearance(depth));
  }
  // One frame with a poor pose lifts its floor further than that, and would join everything that stands on it.
  if (floorIsNear && local_plane(frame, xy, 2.0 * TAP_ANGLE).normal.y > FACES_THE_SAME_WAY) { return; }
  let place = point / params.voxelSize;
  let key = voxel_key(vec3i(floor(place)));
  if (key == NO_KEY) { return; }
  for (var probe = 0u; probe < MAX_PROBES;) {
    let slot = probe_slot(key, probe);
    let found = atomicCompareExchangeWeak(&keys[slot], NO_KEY, key);
    if (found.exchanged || found.old_value == key) {
      let offset = vec3u(fract(place) * OFFSET_STEPS);
      atomicAdd(&sums[slot].count, 1u);
      if (isClear) { atomicOr(&sums[slot].count, IS_CLEAR); }
      for (var axis = 0; axis < 3; axis++) { atomicAdd(&sums[slot].offsets[axis], offset[axis]); }
      return;
    }
    // A weak exchange may fail on an empty slot, which is then tried again.
    if (found.old_value != NO_KEY) { probe++; }
  }
}
