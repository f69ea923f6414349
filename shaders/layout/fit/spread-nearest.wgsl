// Fills lattices with their nearest sites: `seed` marks the sites' own cells, and `sweep` carries them along one axis.
struct Params {
  axis: u32,
  sitesEach: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> lattices: array<Lattice>;
@group(0) @binding(2) var<storage, read> sites: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> cells: array<u32>;
@group(0) @binding(4) var<storage, read_write> seeded: array<atomic<u32>>;

@compute @workgroup_size(64)
fn seed(@builtin(global_invocation_id) id: vec3u) {
  let lattice = lattices[id.y];
  let site = sites[id.y * params.sitesEach + id.x];
  if (id.x < params.sitesEach && site.w > 0.0) { atomicMax(&seeded[cell_at(lattice, site.xyz)], id.x + 1u); }
}

@compute @workgroup_size(8, 8)
fn sweep(@builtin(global_invocation_id) id: vec3u) {
  let lattice = lattices[id.z];
  var carried = 0u;
  var carriedAt = vec3f(1e15);
  for (var k = 0u; k < 2u * SIDE; k++) {
    let onLine = vec3u(min(k, 2u * SIDE - 1u - k), id.xy);
    let xyz = select(select(onLine, onLine.yxz, params.axis == 1u), onLine.yzx, params.axis == 2u);
    let centre = lattice.low + (vec3f(xyz) + 0.5) * lattice.cellSize;
    let cell = lattice.firstCell + xyz.x + SIDE * (xyz.y + SIDE * xyz.z);
    let own = cells[cell];
    let ownAt = sites[id.z * params.sitesEach + max(own, 1u) - 1u].xyz;
    if (own > 0u && dot(ownAt - centre, ownAt - centre) <= dot(carriedAt - centre, carriedAt - centre)) {
      carried = own;
      carriedAt = ownAt;
    } else {
      cells[cell] = carried;
    }
  }
}
