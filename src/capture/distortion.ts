import type { Intrinsics } from "../geometry/camera.ts";
import { CaptureError, type Distortion } from "./capture.ts";

/** A place in the image, from 0 to 1 each way. */
type Place = [u: number, v: number];

const INVERSE_STEPS = 8;

/** From a camera model's name, as COLMAP and Nerfstudio give it, and its coefficients. A pinhole has none. */
export function distortionOf(
  model: string,
  { k1 = 0, k2 = 0, k3 = 0, k4 = 0, k5 = 0, k6 = 0, p1 = 0, p2 = 0 }: Partial<Omit<Distortion, "model">>,
  source: string,
): Distortion | undefined {
  const terms = { k1, k2, k3, k4, k5, k6, p1, p2 };
  const name = model.toUpperCase();
  if (/^(OPENCV_|SIMPLE_|(SIMPLE_)?RADIAL_)?FISHEYE$/.test(name))
    return { model: "OPENCV_FISHEYE", ...terms };
  if (!/^((FULL_)?OPENCV|(SIMPLE_)?(PINHOLE|RADIAL))$/.test(name)) {
    throw new CaptureError(
      `${source}: the camera model ${model} is not supported. Undistort the images first.`,
    );
  }
  if (!Object.values(terms).some(Boolean)) return undefined;
  return { model: name === "FULL_OPENCV" ? name : "OPENCV", ...terms };
}

/** Where the real lens shows what a pinhole shows at (u, v). */
export function distort(lens: Intrinsics, distortion: Distortion, u: number, v: number): Place {
  const { p1, p2 } = distortion;
  const x = (u * lens.width - lens.cx) / lens.fx;
  const y = (v * lens.height - lens.cy) / lens.fy;
  const r2 = x * x + y * y;
  const radial = radialFactor(distortion, r2);
  return [
    ((x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)) * lens.fx + lens.cx) / lens.width,
    ((y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y) * lens.fy + lens.cy) / lens.height,
  ];
}

/** The inverse of `distort`. */
export function undistort(lens: Intrinsics, distortion: Distortion, u: number, v: number): Place {
  const place: Place = [u, v];
  for (let step = 0; step < INVERSE_STEPS; step++) {
    const shown = distort(lens, distortion, ...place);
    place[0] += u - shown[0];
    place[1] += v - shown[1];
  }
  return place;
}

function radialFactor({ model, k1, k2, k3, k4, k5, k6 }: Distortion, r2: number): number {
  const series = (t: number): number => 1 + t * (k1 + t * (k2 + t * (k3 + t * k4)));
  if (model === "OPENCV") return series(r2);
  if (model === "FULL_OPENCV") {
    return (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
  }
  const r = Math.sqrt(r2);
  const angle = Math.atan(r);
  return r > 0 ? (angle * series(angle * angle)) / r : 1;
}
