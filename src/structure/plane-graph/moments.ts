import type { Plane } from "../../geometry/plane.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import { leastAxis } from "../fit-plane.ts";

/** A weighted point set, reduced to what its plane needs. Sums are about the mean, so far coordinates lose nothing. */
export class Moments {
  weight = 0;
  readonly mean: Vec3 = [0, 0, 0];
  readonly #scatter = [0, 1, 2].map(() => [0, 0, 0]);
  readonly #offset: Vec3 = [0, 0, 0];

  add(point: Vec3, weight: number): void {
    const offset = vec3.subtract(point, this.mean, this.#offset);
    const share = weight / (this.weight + weight);
    for (let row = 0; row < 3; row++) {
      vec3.addScaled(this.#scatter[row], offset, this.weight * share * offset[row], this.#scatter[row]);
    }
    vec3.addScaled(this.mean, offset, share, this.mean);
    this.weight += weight;
  }

  /** Keeps the share `kept` of its own weight, and takes in all of `other`'s. */
  blend(other: Moments, kept = 1): void {
    this.weight *= kept;
    this.#scatter.forEach((row, i) => {
      vec3.addScaled(other.#scatter[i], row, kept, row);
    });
    this.add(other.mean, other.weight);
  }

  /** The least-squares plane, facing `side`. */
  fit(side: Vec3): Plane {
    return planeThrough(this.mean, leastAxis(this.#scatter, side));
  }

  /** The points' root mean square distance from the plane through their mean. */
  spreadAlong(normal: Vec3): number {
    const scattered = this.#scatter.map((row) => vec3.dot(row, normal));
    return Math.sqrt(Math.max(0, vec3.dot(scattered, normal)) / this.weight);
  }
}

export function planeThrough(point: Vec3, normal: Vec3): Plane {
  return { normal, offset: -vec3.dot(normal, point) };
}
