/** NumPy aligns the data to this. */
const ALIGNMENT = 64;
const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY"), 1, 0];

/** A NumPy array of 32-bit floats, with the last axis running fastest. */
export function writeNpy(values: Float32Array, shape: readonly number[]): Uint8Array {
  const description = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(", ")},)}`;
  const start = Math.ceil((MAGIC.length + 3 + description.length) / ALIGNMENT) * ALIGNMENT;
  const length = start - MAGIC.length - 2;
  const file = new Uint8Array(start + values.byteLength);
  file.set([
    ...MAGIC,
    length & 255,
    length >> 8,
    ...new TextEncoder().encode(`${description.padEnd(length - 1)}\n`),
  ]);
  new Float32Array(file.buffer, start).set(values);
  return file;
}
