struct Params {
  // Turns are about this point.
  pivot: vec3f,
  pairs: u32,
  // As a share of the depth: a disagreement much past this is a wrong match.
  tolerance: f32,
}

// The normal equations of point-to-plane alignment, for a small turn and shift of the first frame of a pair.
struct Sums {
  information: array<f32, 36>,
  gradient: array<f32, 6>,
  weight: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> pairs: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> sums: array<Sums>;

const SAMPLES_PER_THREAD = 96u;
const THREADS_PER_PAIR = 8u;
const TAP_ANGLE = 0.005;

struct Patch {
  point: vec3f,
  // Zero where the surface is not smooth.
  normal: vec3f,
}

fn patch_at(frame: Frame, xy: vec2u) -> Patch {
  if (pixel_depth(pixels[pixel_index(frame, xy)]) == 0.0) { return Patch(); }
  let plane = local_plane(frame, xy, TAP_ANGLE);
  return Patch(world_point(frame, xy, plane.depth), plane.normal);
}

@compute @workgroup_size(THREADS_PER_PAIR, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.y >= params.pairs) { return; }
  let first = frames[pairs[id.y].x];
  let second = frames[pairs[id.y].y];
  var total = Sums();
  for (var k = 0u; k < SAMPLES_PER_THREAD; k++) {
    let sample = (id.y * THREADS_PER_PAIR + id.x) * SAMPLES_PER_THREAD + k;
    let own = patch_at(first, vec2u(vec2f(uniform_noise(sample, 0u), uniform_noise(sample, 1u)) * vec2f(first.size)));
    let seen = project(second, own.point);
    if (all(own.normal == vec3f(0.0)) || !in_view(second, seen)) { continue; }
    let other = patch_at(second, vec2u(seen.xy));
    if (dot(own.normal, other.normal) < 0.7 || distance(own.point, other.point) > 0.15 * seen.z) { continue; }

    let normal = normalize(own.normal + other.normal);
    let residual = dot(normal, own.point - other.point);
    let likeness = 1.0 / (1.0 + pow(abs(residual) / (params.tolerance * seen.z) + 1e-6, 2.0));
    let weight = likeness * likeness / (seen.z * seen.z);
    let lever = cross(own.point - params.pivot, normal);
    let row = array(lever.x, lever.y, lever.z, normal.x, normal.y, normal.z);
    for (var a = 0; a < 6; a++) {
      total.gradient[a] += weight * row[a] * residual;
      for (var b = 0; b < 6; b++) { total.information[a * 6 + b] += weight * row[a] * row[b]; }
    }
    total.weight += weight;
  }
  sums[id.y * THREADS_PER_PAIR + id.x] = total;
}
