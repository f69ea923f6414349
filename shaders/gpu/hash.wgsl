// MurmurHash3's finaliser.
fn hash(value: u32) -> u32 {
  let a = (value ^ (value >> 16u)) * 0x85ebca6bu;
  let b = (a ^ (a >> 13u)) * 0xc2b2ae35u;
  return b ^ (b >> 16u);
}

// Uniform in [0, 1), fixed by an index and a seed.
fn uniform_noise(index: u32, seed: u32) -> f32 {
  return f32(hash(index ^ hash(seed + 0x9e3779b9u)) >> 8u) / 16777216.0;
}

// Box-Muller.
fn normal_noise(index: u32, seed: u32) -> f32 {
  let radius = sqrt(-2.0 * log(1.0 - uniform_noise(index, seed)));
  return radius * cos(6.2831853 * uniform_noise(index, hash(seed) + 1u));
}
