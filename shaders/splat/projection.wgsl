// A Gaussian in image space, to first order about its mean. The forward and the backward pass share it.

// Beyond this share of the image outside it, the linearisation stops following the mean, or it would blow up.
const GUARD_BAND = 0.15;

struct Projection {
  splat: Splat,
  // x / z and y / z of the mean, and the same kept within the guard band.
  ray: vec2f,
  guardedRay: vec2f,
  // The rows of the map from the unit Gaussian to (column, row, depth).
  u: vec3f,
  v: vec3f,
  z: vec3f,
}

fn view_rotation(view: View) -> mat3x3f {
  return mat3x3f(view.cameraFromWorld[0].xyz, view.cameraFromWorld[1].xyz, view.cameraFromWorld[2].xyz);
}

fn guard(ray: vec2f, view: View) -> vec2f {
  let size = vec2f(view.size);
  return clamp(ray, (-GUARD_BAND * size - view.centre) / view.focal, ((1.0 + GUARD_BAND) * size - view.centre) / view.focal);
}

fn project_gaussian(gaussian: Gaussian, view: View) -> Projection {
  let mean = (view.cameraFromWorld * vec4f(gaussian.mean, 1.0)).xyz;
  let ray = mean.xy / mean.z;
  let guarded = guard(ray, view);
  let rows = transpose(view_rotation(view) * quat_matrix(normalize(gaussian.rotation)));
  let z = rows[2] * gaussian.scale;
  let u = view.focal.x / mean.z * (rows[0] * gaussian.scale - guarded.x * z);
  let v = view.focal.y / mean.z * (rows[1] * gaussian.scale - guarded.y * z);

  let vv = dot(v, v) + params.dilation;
  let area = cross(u, v);
  let determinant = dot(area, area) + params.dilation * (dot(u, u) + vv);
  // The inverse covariance, as a completed square.
  let sharpness = vec2f(vv / determinant, 1.0 / vv);
  let shear = dot(u, v) / vv;
  // The expected depth at a pixel: the inverse covariance times the covariance of depth with position.
  let across = sharpness.x * (dot(z, u) - shear * dot(z, v));
  let slope = vec2f(across, sharpness.y * dot(z, v) - shear * across);
  let splat = Splat(ray * view.focal + view.centre, slope, sqrt(FALLOFF * sharpness), shear, log2(gaussian.opacity), gaussian.color, mean.z);
  return Projection(splat, ray, guarded, u, v, z);
}
