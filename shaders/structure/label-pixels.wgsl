@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(4) var<storage, read> keys: array<u32>;
@group(0) @binding(5) var<storage, read> labels: array<u32>;
// Each object's least and greatest cell.
@group(0) @binding(6) var<storage, read> bounds: array<array<vec3i, 2>>;

// Most pixels are far from every object, and this is much quicker than a look in the table.
fn is_near_an_object(cell: vec3i) -> bool {
  var near = false;
  for (var i = 0u; i < params.objectCount; i++) {
    near = near || (all(cell >= bounds[i][0] - 1) && all(cell <= bounds[i][1] + 1));
  }
  return near;
}

fn label_at(place: vec3f) -> u32 {
  let key = voxel_key(vec3i(floor(place)));
  for (var probe = 0u; probe < MAX_PROBES; probe++) {
    let slot = probe_slot(key, probe);
    if (keys[slot] == NO_KEY) { break; }
    if (keys[slot] == key) { return labels[slot]; }
  }
  return 0u;
}

// The label of the point's voxel, or else of another of the eight nearest.
fn label_near(point: vec3f) -> u32 {
  let place = point / params.voxelSize;
  if (!is_near_an_object(vec3i(floor(place)))) { return 0u; }
  let toward = sign(fract(place) - 0.5);
  for (var i = 0u; i < 8u; i++) {
    let label = label_at(place + toward * vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u)));
    if (label != 0u) { return label; }
  }
  return 0u;
}

fn find_label(frame: Frame, xy: vec2u, depth: f32) -> u32 {
  // The shell's clearance has no voxels. A foot standing in it takes the label of the leg above.
  var point = world_point(frame, xy, depth);
  var shellNormal = vec3f(0.0);
  var shellHeight = clearance(depth);
  for (var i = 0u; i < params.surfaceCount; i++) {
    let height = height_over(surfaces[i], point);
    if (height >= clearance(depth)) { continue; }
    if (height < -clearance(depth)) { return 0u; }
    point += surfaces[i].normal * (clearance(depth) - height);
    if (height < shellHeight) {
      shellNormal = surfaces[i].normal;
      shellHeight = height;
    }
  }
  if (shellHeight > PROUD && shellHeight < clearance(depth) && abs(shellNormal.y) < 0.5) {
    let hanging = label_near(world_point(frame, xy, depth));
    if (hanging != 0u) { return hanging; }
  }
  let label = label_near(point);
  if (label == 0u || shellHeight >= clearance(depth)) { return label; }
  let normal = local_plane(frame, xy, TAP_ANGLE).normal;
  // At a silhouette there is no normal to go by, so the pixel has to stand clear by its height alone.
  let least = select(0.0, 0.25 * clearance(depth), all(normal == vec3f(0.0)));
  return select(0u, label, dot(normal, shellNormal) < FACES_THE_SAME_WAY && shellHeight > least);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[params.frame];
  if (any(id.xy >= frame.size)) { return; }
  let index = pixel_index(frame, id.xy);
  let depth = pixel_depth(pixels[index]);
  if (!is_in_region(frame, id.xy, pixels[index])) { return; }
  var label = 0u;
  if (depth > 0.0) { label = find_label(frame, id.xy, depth); }
  if (label == 0u) { label = params.otherId; }
  if (label == ANY_ID) { return; }
  // Neighbours read only the depth, which stays as it is.
  pixels[index] = pack_pixel(depth, label);
}
