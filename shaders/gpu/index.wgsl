const GROUP_SIZE = 64u;

// The index of a thread in a one-dimensional dispatch of GROUP_SIZE-wide workgroups, which may wrap into y.
fn flat_index(id: vec3u, groups: vec3u) -> u32 {
  return id.x + id.y * groups.x * GROUP_SIZE;
}
