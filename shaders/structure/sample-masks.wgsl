// Samples the masks, and asks other frames which id they give to the same point.
struct Params {
  perFrame: u32,
}

const VOTERS = 4u;

struct Sample {
  position: vec3f,
  id: u32,
  // Each is a frame above an id, or NOT_SEEN.
  votes: array<u32, VOTERS>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read_write> samples: array<Sample>;

const MAX_TRIES = 48u;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.perFrame) { return; }
  let i = id.y * params.perFrame + id.x;
  let frame = frames[id.y];
  let xy = vec2u(vec2f(uniform_noise(i, 0u), uniform_noise(i, 1u)) * vec2f(frame.size));
  let pixel = pixels[pixel_index(frame, xy)];
  if (pixel_id(pixel) == 0u || pixel_depth(pixel) == 0.0) { return; }
  let point = world_point(frame, xy, pixel_depth(pixel));
  var sample = Sample(point, pixel_id(pixel), array(NOT_SEEN, NOT_SEEN, NOT_SEEN, NOT_SEEN));
  let count = arrayLength(&frames);
  var votes = 0u;
  for (var k = 0u; k < MAX_TRIES && votes < VOTERS && count > 1u; k++) {
    // Neighbours are the likeliest to overlap, and any other frame closes a loop.
    let distance = 1u + hash(i * MAX_TRIES + k) % select(count - 1u, min(count - 1u, 4u), k % 4u == 1u);
    let voter = (id.y + select(distance, count - distance, k % 8u < 4u)) % count;
    let index = pixel_showing(frames[voter], point);
    if (index == NOT_SEEN) { continue; }
    sample.votes[votes] = (voter << 16u) | pixel_id(pixels[index]);
    votes++;
  }
  samples[i] = sample;
}
