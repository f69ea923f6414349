// Lists the visible splats for the depth sort, so that the others cost nothing more.
@group(0) @binding(1) var<storage, read> splats: array<Splat>;
@group(0) @binding(2) var<storage, read> tileCounts: array<u32>;
// Scanned.
@group(0) @binding(3) var<storage, read> visible: array<u32>;
@group(0) @binding(4) var<storage, read_write> depthKeys: array<u32>;
@group(0) @binding(5) var<storage, read_write> order: array<u32>;
@group(0) @binding(6) var<storage, read_write> visibleCount: u32;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = flat_index(id, groups);
  if (i >= params.splatCount) { return; }
  if (i == params.splatCount - 1u) { visibleCount = visible[i]; }
  if (tileCounts[i] == 0u) { return; }
  // Positive floats order as their bits do.
  depthKeys[visible[i] - 1u] = bitcast<u32>(splats[i].depth);
  order[visible[i] - 1u] = i;
}
