// One frame of a FrameStack. A kernel declares the buffers that it needs:
//   frames: array<Frame>    pixels: array<u32> (depth and id)    colors: array<u32> (sRGB and confidence)
struct Frame {
  cameraFromWorld: mat4x4f,
  worldFromCamera: mat4x4f,
  focal: vec2f,
  centre: vec2f,
  size: vec2u,
  firstPixel: u32,
}

// Some of the frames, for FrameStack.dispatchInBatches. As uniforms they are read once, not once a thread.
struct Batch {
  frames: array<Frame, 8>,
  count: u32,
}

const DEPTH_STEPS_PER_METRE = 4000.0;
// Of 255, for depth that no sensor measured.
const INFERRED_CONFIDENCE = 40u;

// 0 where unknown.
fn pixel_depth(pixel: u32) -> f32 {
  return f32(pixel & 0xffffu) / DEPTH_STEPS_PER_METRE;
}

fn pixel_id(pixel: u32) -> u32 {
  return pixel >> 16u;
}

// Depth beyond the 16 bits becomes unknown.
fn pack_pixel(depth: f32, id: u32) -> u32 {
  let steps = u32(max(depth, 0.0) * DEPTH_STEPS_PER_METRE + 0.5);
  return select(0u, steps, steps <= 0xffffu) | (id << 16u);
}

fn pixel_index(frame: Frame, xy: vec2u) -> u32 {
  return frame.firstPixel + xy.y * frame.size.x + xy.x;
}

// In FrameStack.photos.
fn photo_index(frame: Frame, scale: u32, xy: vec2u) -> u32 {
  return (frame.firstPixel * scale + xy.y * frame.size.x) * scale + xy.x;
}

fn camera_point(frame: Frame, uv: vec2f, depth: f32) -> vec3f {
  return vec3f((uv - frame.centre) / frame.focal * depth, depth);
}

// Eq. 1.
fn unproject(frame: Frame, uv: vec2f, depth: f32) -> vec3f {
  return (frame.worldFromCamera * vec4f(camera_point(frame, uv, depth), 1.0)).xyz;
}

// The same, for the centre of a pixel.
fn world_point(frame: Frame, xy: vec2u, depth: f32) -> vec3f {
  return unproject(frame, vec2f(xy) + 0.5, depth);
}

// One of a pixel's four sides.
fn direction_of(side: i32) -> vec2i {
  return select(vec2i(0, 1), vec2i(1, 0), side < 2) * (1 - 2 * (side & 1));
}

// Image position and depth.
fn project(frame: Frame, world: vec3f) -> vec3f {
  let p = (frame.cameraFromWorld * vec4f(world, 1.0)).xyz;
  return vec3f(p.xy / p.z * frame.focal + frame.centre, p.z);
}

fn in_view(frame: Frame, projected: vec3f) -> bool {
  return projected.z > 0.0 && all(projected.xy >= vec2f(0.0)) && all(projected.xy < vec2f(frame.size));
}
