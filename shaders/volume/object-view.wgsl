// The rectangle of one frame that holds an object's pixels.
struct ObjectView {
  corner: vec2u,
  size: vec2u,
  frame: u32,
}
