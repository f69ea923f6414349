// The mask, foreground, depth and boundary terms of Eq. 13, and their gradient. A thread takes a row of a crop.
// The composite term is the same four, on a view of every object together.
@group(0) @binding(1) var<storage, read> crops: array<Crop>;
@group(0) @binding(2) var<storage, read> views: array<View>;
@group(0) @binding(3) var<storage, read> pixels: array<u32>;
@group(0) @binding(4) var<storage, read> colors: array<u32>;
@group(0) @binding(5) var<storage, read> distances: array<f32>;
@group(0) @binding(6) var<storage, read> image: array<Pixel>;
@group(0) @binding(7) var<storage, read_write> v_image: array<Pixel>;
@group(0) @binding(8) var<storage, read_write> rowLosses: array<vec4f>;

// A pixel of the mask is covered at this opacity, so that the seams between Gaussians cost nothing.
const COVERED = 0.7;
// In radii. A depth error is squared below the first, and counts less and less above the second. That narrows
// as the run goes on, until a mask's stray pixels and the wrong parts of a mesh no longer pull.
const DEPTH_NOISE = 0.005;
const FIRST_OUTLIER = 0.3;
const LAST_OUTLIER = 0.03;
// In radii: the depth error of a pixel that the proxy misses, so that missing it is no way out.
const MISS = 0.3;
// In radii. The proxy is in the open once it is this far in front of what the frame measured.
const CLEARANCE = 0.1;
// Colours are squared below this error, which lighting alone may cause.
const COLOR_NOISE = 0.5;

// The four terms, and the gradient of their weighted sum.
struct PixelLoss {
  terms: vec4f,
  v: Pixel,
}

// The loss and its derivative.
fn depth_loss(error: f32) -> vec2f {
  let size = length(vec2f(error, DEPTH_NOISE));
  let outlier = mix(FIRST_OUTLIER, LAST_OUTLIER, smoothstep(0.4, 0.9, params.progress));
  let damping = 1.0 + (size - DEPTH_NOISE) / outlier;
  return vec2f(outlier * log(damping), error / size / damping);
}

fn loss_inside(crop: Crop, pixel: Pixel, distance: f32, depth: f32, color: vec3f) -> PixelLoss {
  let weights = params.weights.own;
  var loss = PixelLoss();
  let missing = max(0.0, 1.0 - pixel.opacity / COVERED);
  // A mask's outermost pixels are often wrong, and to cover them all would enlarge the object.
  let cost = clamp(0.5 * (distance * f32(crop.stride) - 2.0), 0.2, 1.0) * vec4f(1.0, 0.0, 0.0, distance);
  loss.terms = missing * missing * cost;
  loss.v.opacity = -2.0 * missing / COVERED * dot(cost, weights);
  if (depth > 0.0) { loss.terms.z = depth_loss(MISS).x; }
  if (pixel.surfaceDepth <= 0.0) { return loss; }

  let shown = pixel.color / pixel.opacity;
  let size = length(vec4f(shown - color, COLOR_NOISE));
  loss.terms.y = (size - COLOR_NOISE) / 3.0;
  loss.v.color = weights.y * (shown - color) / (3.0 * size * pixel.opacity);
  loss.v.opacity -= dot(loss.v.color, shown);
  if (depth > 0.0) {
    let fit = depth_loss((pixel.surfaceDepth - depth) / crop.radius);
    loss.terms.z = fit.x;
    loss.v.surfaceDepth = weights.z * fit.y / crop.radius;
  }
  return loss;
}

// Outside the mask, the proxy is wrong only where the frame saw past it. Where something is in front of it, or
// the depth is unknown, it may well be there; so occlusion neither shrinks an object nor pushes it.
fn loss_outside(crop: Crop, pixel: Pixel, distance: f32, depth: f32) -> PixelLoss {
  var loss = PixelLoss();
  if (pixel.opacity <= 0.0 || depth <= 0.0) { return loss; }
  // A weight, with no gradient of its own: an object must not learn to hide behind the wall.
  let exposure = saturate((depth - pixel.depth / pixel.opacity) / (CLEARANCE * crop.radius));
  let excess = distance - crop.fatness;
  let cost = exposure * vec4f(saturate(excess / crop.fatness), 0.0, 0.0, max(excess, 0.0));
  loss.terms = cost * pixel.opacity * pixel.opacity;
  loss.v.opacity = 2.0 * pixel.opacity * dot(cost, params.weights.own);
  return loss;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let crop = crops[id.y];
  if (id.x >= MAX_CROP_SIDE) { return; }
  let weight = crop.weight * select(1.0, params.weights.composite, crop.object == EVERY_OBJECT);
  let firstPixel = views[id.y].firstPixel;
  var sum = vec4f(0.0);
  for (var x = 0u; x < crop.size.x && id.x < crop.size.y; x++) {
    let at = id.x * crop.size.x + x;
    let source = crop_source(crop, vec2u(x, id.x));
    let pixel = image[firstPixel + at];
    let distance = distances[crop.firstTarget + at];
    let depth = pixel_depth(pixels[source]);
    var loss = loss_outside(crop, pixel, distance, depth);
    if (distance < 0.0) { loss = loss_inside(crop, pixel, -distance, depth, unpack4x8unorm(colors[source]).rgb); }
    sum += loss.terms;
    v_image[firstPixel + at] = Pixel(weight * loss.v.color, weight * loss.v.opacity, 0.0, weight * loss.v.surfaceDepth);
  }
  rowLosses[id.y * MAX_CROP_SIDE + id.x] = crop.weight * sum;
}
