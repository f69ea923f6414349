// A team is a workgroup that shares one job. It is as wide as most GPUs' subgroups, where its barriers cost nothing.
const TEAM_SIZE = 32u;

fn team_index(group: vec3u, groups: vec3u) -> u32 {
  return group.x + group.y * groups.x;
}
