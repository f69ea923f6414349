struct Params {
  grid: Grid,
  id: u32,
  // The fewest masks that must hold a voxel.
  witnesses: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> votes: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(4) var<storage, read_write> colors: array<u32>;

// This many masks outvote one frame that sees past a voxel, since a mask's edge is never exact.
const MASKS_PER_DISSENT = 12.0;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size)) { return; }
  let i = pixel_index(frame, id.xy);
  if (pixels[i] != pack_pixel(0.0, params.id)) { return; }
  let eye = grid_point(params.grid, frame.worldFromCamera[3].xyz);
  let perMetre = grid_point(params.grid, world_point(frame, id.xy, 1.0)) - eye;
  let step = 0.5 / length(perMetre);
  let reach = length(vec3f(params.grid.size)) * step;
  let middle = dot(vec3f(params.grid.size) / 2.0 - eye, perMetre) / dot(perMetre, perMetre);
  for (var depth = max(middle - reach, step); depth < middle + reach; depth += step) {
    let point = eye + perMetre * depth;
    if (!in_grid(params.grid.size, point)) { continue; }
    let vote = votes[voxel_index(params.grid.size, vec3u(point))];
    if (vote.x >= params.witnesses && vote.x > vote.y * MASKS_PER_DISSENT) {
      pixels[i] = pack_pixel(depth, params.id);
      colors[i] = insertBits(colors[i], INFERRED_CONFIDENCE, 24u, 8u);
      return;
    }
  }
}
