import type { Vec3 } from "./transform.ts";

/** Evenly spread unit vectors, from +Y down to -Y, turned about Y by `turn`. */
export function fibonacciSphere(count: number, turn = 0): Vec3[] {
  return Array.from({ length: count }, (_, k) => {
    const [y, angle] = [1 - (2 * k + 1) / count, turn + k * Math.PI * (3 - Math.sqrt(5))];
    const ring = Math.sqrt(1 - y * y);
    return [ring * Math.cos(angle), y, ring * Math.sin(angle)];
  });
}
