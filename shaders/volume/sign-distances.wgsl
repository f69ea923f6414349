struct Params {
  size: vec3u,
  reach: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> nearness: array<f32>;
@group(0) @binding(2) var<storage, read> outside: array<u32>;
@group(0) @binding(3) var<storage, read_write> distances: array<f32>;

// A sheet or wire that holds no voxel's centre claims those this near, or it would vanish.
const THIN_REACH = 0.6;

@compute @workgroup_size(8, 4, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= params.size)) { return; }
  let i = voxel_index(params.size, id);
  let distance = params.reach - nearness[i];
  let isOutside = outside[i] == 1u;
  var signed = select(-distance, distance, isOutside);
  if (distance < select(params.reach, THIN_REACH, isOutside)) {
    var nearSolid = false;
    var toOutside = params.reach;
    for (var n = 0; n < 27; n++) {
      let offset = vec3i(n % 3, n / 3 % 3, n / 9) - 1;
      let j = clamped_index(params.size, vec3i(id) + offset);
      nearSolid |= outside[j] == 0u;
      if (outside[j] == 1u) { toOutside = min(toOutside, length(vec3f(offset)) - (params.reach - nearness[j])); }
    }
    // Faces buried in the solid are no surface, so inside it is the way out that counts.
    // A voxel with no neighbour outside is fully inside.
    if (!isOutside) { signed = -max(distance, toOutside); }
    if (!nearSolid) { signed = distance - THIN_REACH - 0.1; }
  }
  distances[i] = signed / params.reach;
}
