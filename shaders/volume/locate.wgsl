struct Params {
  samplesWanted: f32,
  sampleCapacity: u32,
}

// Zeroed memory is an empty rectangle, because the low corner is stored complemented.
struct Rectangle {
  notLeft: atomic<u32>,
  notTop: atomic<u32>,
  right: atomic<u32>,
  bottom: atomic<u32>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> counts: array<vec2u>;
@group(0) @binding(4) var<storage, read> slotOfId: array<u32>;
// By slot, then by frame.
@group(0) @binding(5) var<storage, read_write> rectangles: array<Rectangle>;
@group(0) @binding(6) var<storage, read_write> sampleCounts: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> samples: array<f32>;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let frame = frames[id.y];
  if (id.x >= frame.size.y) { return; }
  let row = pixel_index(frame, vec2u(0u, id.x));
  var left = 0xffffu;
  for (var x = 0u; x < frame.size.x; x++) {
    let pixel = pixels[row + x];
    let object = pixel_id(pixel);
    if (object == 0u) { continue; }
    let slot = slotOfId[object];
    left = min(left, x);
    if (pixel_depth(pixel) > 0.0 && uniform_noise(row + x, 0u) * f32(counts[object].y) < params.samplesWanted) {
      let sample = atomicAdd(&sampleCounts[slot], 1u);
      let point = world_point(frame, vec2u(x, id.x), pixel_depth(pixel));
      for (var k = 0u; k < 3u && sample < params.sampleCapacity; k++) {
        samples[(slot * params.sampleCapacity + sample) * 3u + k] = point[k];
      }
    }
    if (x + 1u == frame.size.x || pixel_id(pixels[row + x + 1u]) != object) {
      let at = slot * arrayLength(&frames) + id.y;
      atomicMax(&rectangles[at].notLeft, ~left);
      atomicMax(&rectangles[at].notTop, ~id.x);
      atomicMax(&rectangles[at].right, x + 1u);
      atomicMax(&rectangles[at].bottom, id.x + 1u);
      left = 0xffffu;
    }
  }
}
