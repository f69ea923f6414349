struct Params {
  grid: Grid,
  id: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<uniform> batch: Batch;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
// Frames whose mask holds the voxel, and frames that see past it.
@group(0) @binding(3) var<storage, read_write> votes: array<vec2f>;

@compute @workgroup_size(8, 4, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let point = voxel_centre(params.grid, id);
  var sum = vec2f(0.0);
  for (var i = 0u; i < batch.count; i++) {
    let seen = project(batch.frames[i], point);
    if (!in_view(batch.frames[i], seen)) { continue; }
    let pixel = pixels[pixel_index(batch.frames[i], vec2u(seen.xy))];
    let isOwn = pixel_id(pixel) == params.id;
    // Outside the mask, only something nearer can be hiding the object.
    let mayBeHidden = select(pixel_depth(pixel) < seen.z, pixel_id(pixel) != 0u, pixel_depth(pixel) == 0.0);
    sum += vec2f(f32(isOwn), f32(!isOwn && !mayBeHidden));
  }
  votes[voxel_index(params.grid.size, id)] += sum;
}
