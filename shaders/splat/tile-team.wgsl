// A team that shares a tile, a quad to each thread, and fetches its splats a batch at a time.
var<workgroup> batch: array<Splat, TEAM_SIZE>;
var<workgroup> clearThreads: atomic<u32>;
var<workgroup> tileIsOpaque: bool;

// It also waits for the team, so the last batch may be overwritten after it.
fn team_is_opaque(lane: u32, transmittance: vec4f) -> bool {
  if (!is_opaque(transmittance)) { atomicStore(&clearThreads, 1u); }
  workgroupBarrier();
  if (lane == 0u) { tileIsOpaque = atomicExchange(&clearThreads, 0u) == 0u; }
  return workgroupUniformLoad(&tileIsOpaque);
}
