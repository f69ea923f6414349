const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** sRGB bytes as linear light from 0 to 1, which is how glTF and three.js take vertex colours. */
export function linearColors(srgb: Uint8Array): Float32Array {
  const linear = new Float32Array(srgb.length);
  for (let i = 0; i < srgb.length; i++) linear[i] = LINEAR[srgb[i]];
  return linear;
}
