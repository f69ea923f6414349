import { type Mat4, mat4 } from "../../geometry/transform.ts";
import type { Thumbnail } from "./thumbnail.ts";

/** Two depths agree within this share of themselves. */
const TOLERANCE = 0.03;
/** Four pixels that span more than this ratio lie across an edge, and say nothing. */
const MAX_SPAN = 1.2;

/** What became of one frame's points in another frame. Those that are hidden there are not counted. */
export class Tally {
  agreeing = 0;
  /** The other frame sees past them. */
  contradicted = 0;
  /** The agreeing ones, each counted by how closely it agrees. */
  closeness = 0;

  constructor(private readonly tolerance = TOLERANCE) {}

  /** As many points lie wrongly behind a surface as in front of it, but those pass for hidden. */
  get evidence(): number {
    return this.agreeing + 2 * this.contradicted;
  }

  /** The share of the points that two frames both see, whose depths agree. */
  get agreement(): number {
    return this.agreeing / (this.evidence || 1);
  }

  /** Adds `own`'s points as `other` sees them, with the cameras `poseScale` times as far apart. */
  compare({ own, other, otherFromOwn: m }: Pair, poseScale = 1): this {
    const { tolerance } = this;
    const { points } = own;
    const { depth, lens } = other;
    const { width, height, fx, fy, cx, cy } = lens;
    for (let i = 0; i < points.length; i += 3) {
      const x = points[i];
      const y = points[i + 1];
      const z = points[i + 2];
      const ahead = m[2] * x + m[6] * y + m[10] * z + m[14] * poseScale;
      const u = ((m[0] * x + m[4] * y + m[8] * z + m[12] * poseScale) / ahead) * fx + cx - 0.5;
      const v = ((m[1] * x + m[5] * y + m[9] * z + m[13] * poseScale) / ahead) * fy + cy - 0.5;
      if (!(ahead > 0 && u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) continue;
      const error = ahead / surfaceAt(depth, width, u, v) - 1;
      if (error < -tolerance) this.contradicted++;
      else if (error <= tolerance) {
        this.agreeing++;
        this.closeness += 1 - Math.abs(error) / tolerance;
      }
    }
    return this;
  }
}

export interface Pair {
  own: Thumbnail;
  other: Thumbnail;
  otherFromOwn: Mat4;
}

export function pairOf(thumbnails: readonly Thumbnail[], poses: readonly Mat4[], a: number, b: number): Pair {
  const otherFromOwn = mat4.multiply(mat4.inverse(poses[b]), poses[a]);
  return { own: thumbnails[a], other: thumbnails[b], otherFromOwn };
}

/** NaN at an edge or a gap. Inverse depth is linear across a plane. */
function surfaceAt(depth: Float32Array, width: number, u: number, v: number): number {
  const i = Math.floor(v) * width + Math.floor(u);
  const a = depth[i];
  const b = depth[i + 1];
  const c = depth[i + width];
  const d = depth[i + width + 1];
  if (Math.max(a, b, c, d) >= Math.min(a, b, c, d) * MAX_SPAN) return Number.NaN;
  const s = u - Math.floor(u);
  const t = v - Math.floor(v);
  return 1 / ((1 - t) * ((1 - s) / a + s / b) + t * ((1 - s) / c + s / d));
}
