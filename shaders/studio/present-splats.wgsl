// Hands the rasterizer's image to the viewport as textures.
@group(0) @binding(0) var<storage, read> image: array<Pixel>;
@group(0) @binding(1) var color: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var depth: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(color);
  if (any(id.xy >= size)) { return; }
  let pixel = image[id.y * size.x + id.x];
  textureStore(color, id.xy, vec4f(pixel.color, pixel.opacity));
  // Inverse depth, so that filtering toward an empty pixel moves a surface away.
  textureStore(depth, id.xy, vec4f(select(0.0, 1.0 / pixel.surfaceDepth, pixel.surfaceDepth > 0.0)));
}
