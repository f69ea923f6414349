// A small square picture of one frame around the object.
struct Params {
  frame: Frame,
  grid: Grid,
  id: u32,
  side: u32,
  corner: vec2f,
  // The frame's pixels across one of the picture's.
  stride: f32,
}

const AROUND_ALPHA = 0.5;
// Fewer levels compress better.
const COLOUR_LEVELS = 47.0;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> colors: array<u32>;
@group(0) @binding(3) var<storage, read_write> picture: array<u32>;

fn frame_position(at: vec2f) -> vec2f {
  return params.corner + at * params.stride;
}

fn in_frame(position: vec2f) -> bool {
  return in_view(params.frame, vec3f(position, 1.0));
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  let centre = frame_position(vec2f(id.xy) + 0.5);
  if (any(id.xy >= vec2u(params.side)) || !in_frame(centre)) { return; }
  var sum = vec3f(0.0);
  for (var corner = 0u; corner < 4u; corner++) {
    let position = frame_position(vec2f(id.xy) + 0.25 + 0.5 * vec2f(corner_offset(corner).xy));
    sum += unpack4x8unorm(colors[pixel_index(params.frame, vec2u(select(centre, position, in_frame(position))))]).rgb;
  }
  let isOwn = pixel_id(pixels[pixel_index(params.frame, vec2u(centre))]) == params.id;
  let colour = round(sum / 4.0 * COLOUR_LEVELS) / COLOUR_LEVELS;
  picture[id.y * params.side + id.x] = pack4x8unorm(vec4f(colour, select(AROUND_ALPHA, 1.0, isOwn)));
}

// Eq. 7 for each pixel: 1 more than its cell.
@compute @workgroup_size(8, 8)
fn locate(@builtin(global_invocation_id) id: vec3u) {
  let centre = frame_position(vec2f(id.xy) + 0.5);
  if (any(id.xy >= vec2u(params.side)) || !in_frame(centre)) { return; }
  let pixel = pixels[pixel_index(params.frame, vec2u(centre))];
  let point = grid_point(params.grid, world_point(params.frame, vec2u(centre), pixel_depth(pixel)));
  if (pixel_id(pixel) == params.id && pixel_depth(pixel) > 0.0 && in_grid(params.grid.size, point)) {
    picture[id.y * params.side + id.x] = voxel_index(params.grid.size, vec3u(point)) + 1u;
  }
}
