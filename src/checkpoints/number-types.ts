export const NUMBER_BYTES = { float64: 8, float32: 4, float16: 2, bfloat16: 2 };
export type NumberType = keyof typeof NUMBER_BYTES;

/** From here up, a number rounds to infinity in half precision. */
export const HALF_OVERFLOW = 65520;

let halfValues: Float32Array | undefined;

export function floatsOf(buffer: ArrayBuffer, type: NumberType): Float32Array {
  if (type === "float32") return new Float32Array(buffer);
  if (type === "float64") return new Float32Array(new Float64Array(buffer));
  const words = new Uint16Array(buffer);
  const floats = new Float32Array(words.length);
  if (type === "bfloat16") {
    const bits = new Uint32Array(floats.buffer);
    for (let i = 0; i < words.length; i++) bits[i] = words[i] << 16;
  } else {
    halfValues ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => halfValue(bits));
    for (let i = 0; i < words.length; i++) floats[i] = halfValues[words[i]];
  }
  return floats;
}

function halfValue(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** The nearest halves, ties to even. Every value must be smaller than `HALF_OVERFLOW`. */
export function halvesOf(values: Float32Array): Uint16Array {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const halves = new Uint16Array(values.length);
  for (let i = 0; i < bits.length; i++) {
    const size = bits[i] & 0x7fffffff;
    // Floats near one half are 2^-24 apart, as subnormal halves are, so the addition does the rounding.
    const half =
      size < 0x38800000
        ? (Math.fround(Math.abs(values[i]) + 0.5) - 0.5) * 2 ** 24
        : (size - 0x38000000 + 0xfff + ((size >> 13) & 1)) >> 13;
    halves[i] = ((bits[i] >> 16) & 0x8000) | half;
  }
  return halves;
}
