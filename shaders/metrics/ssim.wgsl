// Wang et al. 2004, for each channel of two images a and b.
const STABILISERS = vec2f(0.0001, 0.0009);
// Their 11 x 11 Gaussian window.
const WINDOW_RADIUS = 5;
const WINDOW_SIGMA = 1.5;

// Weighted sums.
struct Window {
  weight: f32,
  a: vec3f,
  b: vec3f,
  squares: vec3f,
  product: vec3f,
}

fn window_weight(x: i32, y: i32) -> f32 {
  return exp(-f32(x * x + y * y) / (2.0 * WINDOW_SIGMA * WINDOW_SIGMA));
}

fn add_to_window(w: Window, a: vec3f, b: vec3f, weight: f32) -> Window {
  return Window(w.weight + weight, w.a + weight * a, w.b + weight * b, w.squares + weight * (a * a + b * b), w.product + weight * a * b);
}

// SSIM is the product of the first two columns over that of the last two.
fn ssim_factors(w: Window) -> mat4x3f {
  let share = 1.0 / max(w.weight, 1e-9);
  let crossed = w.a * w.b * share * share;
  let squared = (w.a * w.a + w.b * w.b) * share * share;
  return mat4x3f(
    2.0 * crossed + STABILISERS.x, 2.0 * (w.product * share - crossed) + STABILISERS.y,
    squared + STABILISERS.x, w.squares * share - squared + STABILISERS.y,
  );
}

fn ssim_of(w: Window) -> f32 {
  let f = ssim_factors(w);
  return dot(f[0] * f[1] / (f[2] * f[3]), vec3f(1.0 / 3.0));
}

// The window's weight times SSIM changes with a pixel's a by the columns times (1, a, b).
fn ssim_slope(w: Window) -> mat3x3f {
  let f = ssim_factors(w);
  let share = 1.0 / max(w.weight, 1e-9);
  let twice = 2.0 / (f[2] * f[3]);
  let ssim = 0.5 * twice * f[0] * f[1];
  return mat3x3f(
    twice * share * (w.b * (f[1] - f[0]) + ssim * w.a * (f[2] - f[3])),
    -twice * ssim * f[2],
    twice * f[0],
  );
}
