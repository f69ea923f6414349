// As packVertices lays it out.
struct Vertex {
  position: vec3f,
  // sRGB, then a flag of 0 or 255.
  color: u32,
}
