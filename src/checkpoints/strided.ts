/** A tensor within a flat array. Strides and the offset count numbers. */
export interface StridedView {
  shape: readonly number[];
  strides: readonly number[];
  offset: number;
}

export function countOf(shape: readonly number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

export function rowMajorStrides(shape: readonly number[]): number[] {
  return shape.map((_, axis) => countOf(shape.slice(axis + 1)));
}

/** How many numbers lie from a view's first to its last. */
export function spanOf({ shape, strides }: Omit<StridedView, "offset">): number {
  return countOf(shape) && shape.reduce((span, length, axis) => span + (length - 1) * strides[axis], 1);
}

/** The view's numbers in row-major order. They are copied only if they are not in that order already. */
export function takeStrided(values: Float32Array, { shape, strides, offset }: StridedView): Float32Array {
  const count = countOf(shape);
  if (rowMajorStrides(shape).every((stride, axis) => shape[axis] === 1 || stride === strides[axis]))
    return values.subarray(offset, offset + count);
  const taken = new Float32Array(count);
  let filled = 0;
  const walk = (axis: number, from: number): void => {
    const [length, stride] = [shape[axis], strides[axis]];
    if (axis < shape.length - 1) for (let i = 0; i < length; i++) walk(axis + 1, from + i * stride);
    else for (let i = 0; i < length; i++) taken[filled++] = values[from + i * stride];
  };
  walk(0, offset);
  return taken;
}
