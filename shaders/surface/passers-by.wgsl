struct Params {
  cells: vec2u,
  frames: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
// By frame, row and column. Where what a cell shows was not there for long, `find` gives it its area in square metres:
// negated if it stands so near what lies behind it that a poor pose might be the cause.
@group(0) @binding(3) var<storage, read_write> cells: array<f32>;
@group(0) @binding(4) var<storage, read_write> cleared: array<u32>;

// A prime above any count of frames, so that the witnesses come from all over the capture, and each comes once.
const STRIDE = 7919u;
// One side's lead, at which the vote is over.
const DECISIVE = 5;

// How many other frames measure a pixel's point too, and how many see past it. Both are within shares of the depth.
fn vote(own: u32, xy: vec2u, same: f32, past: f32) -> vec2i {
  let depth = pixel_depth(pixels[pixel_index(frames[own], xy)]);
  let point = world_point(frames[own], xy, depth);
  var votes = vec2i(0);
  for (var k = 1u; k < params.frames && depth > 0.0 && abs(votes.x - votes.y) < DECISIVE; k++) {
    let frame = frames[(own + k * STRIDE) % params.frames];
    let seen = project(frame, point);
    if (!in_view(frame, seen)) { continue; }
    let beyond = pixel_depth(pixels[pixel_index(frame, vec2u(seen.xy))]) / seen.z - 1.0;
    if (abs(beyond) < same) {
      votes.x++;
    } else if (beyond > past && is_clear_around(frame, seen, past * seen.z)) {
      votes.y++;
    }
  }
  return votes;
}

fn is_lost(votes: vec2i) -> bool {
  return votes.y >= 3 && votes.y > 2 * votes.x;
}

fn cell_index(cell: vec2u, frame: u32) -> u32 {
  return (frame * params.cells.y + cell.y) * params.cells.x + cell.x;
}

@compute @workgroup_size(8, 8)
fn find(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= params.cells)) { return; }
  let frame = frames[id.z];
  let size = vec2f(frame.size) / vec2f(params.cells);
  let xy = vec2u((vec2f(id.xy) + 0.5) * size);
  if (!is_lost(vote(id.z, xy, 0.02, 0.03))) { return; }
  let side = size / frame.focal * pixel_depth(pixels[pixel_index(frame, xy)]);
  cells[cell_index(id.xy, id.z)] = side.x * side.y * select(-1.0, 1.0, is_lost(vote(id.z, xy, 0.05, 0.12)));
}

// Within the cells that are not 0, a pixel stays only if other frames bear it out. So the feet go too.
@compute @workgroup_size(8, 8)
fn clear(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.z];
  if (any(id.xy >= frame.size) || cells[cell_index(id.xy * params.cells / frame.size, id.z)] == 0.0) { return; }
  let votes = vote(id.z, id.xy, 0.01, 0.01);
  if (votes.x <= votes.y) { cleared[pixel_index(frame, id.xy)] = 0u; }
}
