struct Params {
  grid: Grid,
  id: u32,
  // The source's plane of `sights`, and its first word of `observed`.
  source: u32,
  firstWord: u32,
}

// As SIGHTS in fusion-trace.ts.
const NO_DEPTH = 1u;
const BEHIND_ANOTHER = 2u;
const BEHIND_ITSELF = 3u;
const EMPTY = 4u;
const SURFACE = 5u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<uniform> batch: Batch;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> observed: array<u32>;
@group(0) @binding(4) var<storage, read_write> sights: array<u32>;

@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = params.grid.size;
  if (any(id >= size)) { return; }
  let cell = voxel_index(size, id);
  var sight = SURFACE * extractBits(observed[params.firstWord + cell / 32u], cell % 32u, 1u);
  for (var i = 0u; i < batch.count; i++) {
    let frame = batch.frames[i];
    let seen = project(frame, voxel_centre(params.grid, id));
    if (!in_view(frame, seen)) { continue; }
    let pixel = pixels[pixel_index(frame, vec2u(seen.xy))];
    let hidden = select(BEHIND_ANOTHER, BEHIND_ITSELF, pixel_id(pixel) == params.id);
    sight = max(sight, select(select(hidden, EMPTY, pixel_depth(pixel) > seen.z), NO_DEPTH, pixel_depth(pixel) == 0.0));
  }
  let place = params.source * size.x * size.y * size.z + cell;
  sights[place] = max(sights[place], sight);
}
