// Turns values of any scale, negative in a shell, into the distances of a ShapeField that is solid inside.
struct Params {
  size: vec3u,
  axis: u32,
  reach: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> outside: array<u32>;
@group(0) @binding(3) var<storage, read_write> spread: atomic<u32>;
@group(0) @binding(4) var<storage, read_write> distances: array<f32>;

// Carries the outside through the air, up one line of voxels and back.
@compute @workgroup_size(8, 8)
fn flood(@builtin(global_invocation_id) id: vec3u) {
  var at = vec3u(0u);
  at[(params.axis + 1u) % 3u] = id.x;
  at[(params.axis + 2u) % 3u] = id.y;
  if (any(at >= params.size)) { return; }
  let count = params.size[params.axis];
  var isOutside = true;
  var hasSpread = false;
  for (var step = 0u; step < 2u * count; step++) {
    at[params.axis] = min(step, 2u * count - 1u - step);
    let i = voxel_index(params.size, at);
    isOutside = outside[i] == 1u || (isOutside && values[i] >= 0.0);
    hasSpread |= isOutside && outside[i] == 0u;
    outside[i] = u32(isOutside);
  }
  if (hasSpread) { atomicStore(&spread, 1u); }
}

// Next to the surface, a value over its slope is a distance.
@compute @workgroup_size(8, 4, 2)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  if (any(id >= params.size)) { return; }
  let i = voxel_index(params.size, id);
  var slope = vec3f(0.0);
  var isAtSurface = false;
  for (var axis = 0; axis < 3; axis++) {
    var across = 0.0;
    var gentlest = 1e30;
    for (var side = -1; side <= 1; side += 2) {
      var at = vec3i(id);
      at[axis] += side;
      let j = clamped_index(params.size, at);
      let change = abs(values[j] - values[i]);
      gentlest = min(gentlest, change);
      if (outside[j] != outside[i]) { across = max(across, change); }
    }
    slope[axis] = select(gentlest, across, across > 0.0);
    isAtSurface |= across > 0.0;
  }
  distances[i] = select(-1.0, 1.0, outside[i] == 1u);
  if (isAtSurface) { distances[i] = values[i] / (length(slope) * params.reach); }
}
