// The prior's say, where a good measurement has 1. It decides only where they are silent.
const PRIOR_WEIGHT = 0.12;
// One clear look past a voxel is enough to overrule the prior.
const DISPROOF = 0.4;
const LENIENT_WEIGHT = 0.1;

@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = voxel_index(volume.grid.size, id);
  let sum = sums[index];
  let prior = vec2f(clamp(distances[index], -1.0, 1.0), 1.0) * PRIOR_WEIGHT * saturate(1.0 - sum.w / DISPROOF);
  // At its most lenient, looks past a voxel count for little, and only by the root of their number.
  let past = sum.zw * pow(LENIENT_WEIGHT * inverseSqrt(max(sum.w, 1.0)), volume.leniency);
  let total = prior + sum.xy + past;
  // An object stops at the floor and the walls.
  let beyondRoom = select(-room_distance(voxel_centre(volume.grid, id)), -1.0, volume.id == 0u);
  distances[index] = min(max(total.x / total.y, beyondRoom), 1.0);
}
