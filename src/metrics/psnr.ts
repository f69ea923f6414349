/** PSNR would be infinite for equal images. */
const MIN_SQUARED_ERROR = 1e-10;

/** From the mean squared error of colours from 0 to 1. */
export function psnrOf(squaredError: number): number {
  return -10 * Math.log10(Math.max(squaredError, MIN_SQUARED_ERROR));
}
