// Lists the splats in view for the depth sort, so that the others cost nothing more.
@group(0) @binding(1) var<storage, read> depths: array<u32>;
// Scanned.
@group(0) @binding(2) var<storage, read> visible: array<u32>;
@group(0) @binding(3) var<storage, read_write> depthKeys: array<u32>;
@group(0) @binding(4) var<storage, read_write> order: array<u32>;
@group(0) @binding(5) var<storage, read_write> queue: Queue;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.splatCount) { return; }
  let place = visible[i];
  if (i == params.splatCount - 1u) { queue = Queue(place, place); }
  let depth = depths[i];
  if (depth == 0u) { return; }
  depthKeys[place - 1u] = depth;
  order[place - 1u] = i;
}
