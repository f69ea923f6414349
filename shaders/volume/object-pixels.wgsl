// For a kernel that runs over (x, y, view) in the rectangles that hold an object.
struct Subject {
  grid: Grid,
  id: u32,
}

@group(0) @binding(0) var<uniform> subject: Subject;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> views: array<ObjectView>;

struct ObjectPixel {
  // Whether it is a measured pixel of the object that falls in the grid.
  valid: bool,
  index: u32,
  voxel: vec3u,
}

// Eq. 1, and the voxel that the point falls in.
fn object_pixel(id: vec3u) -> ObjectPixel {
  let view = views[id.z];
  if (any(id.xy >= view.size)) { return ObjectPixel(); }
  let xy = view.corner + id.xy;
  let index = pixel_index(frames[view.frame], xy);
  let pixel = pixels[index];
  if (pixel_id(pixel) != subject.id || pixel_depth(pixel) == 0.0) { return ObjectPixel(); }
  let point = grid_point(subject.grid, world_point(frames[view.frame], xy, pixel_depth(pixel)));
  return ObjectPixel(in_grid(subject.grid.size, point), index, vec3u(point));
}
