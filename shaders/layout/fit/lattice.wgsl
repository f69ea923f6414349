// SIDE cells each way over a box. A cell holds 1 + the index of the site nearest to it, or 0.
struct Lattice {
  low: vec3f,
  firstCell: u32,
  cellSize: vec3f,
  firstSite: u32,
}

// A point outside the box takes the cell nearest to it.
fn cell_at(lattice: Lattice, point: vec3f) -> u32 {
  let cell = vec3u(clamp((point - lattice.low) / lattice.cellSize, vec3f(0.0), vec3f(f32(SIDE - 1u))));
  return lattice.firstCell + cell.x + SIDE * (cell.y + SIDE * cell.z);
}
