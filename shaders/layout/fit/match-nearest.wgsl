// The wide-reaching terms: measured points go to the nearest surface, and the surface leaves space that was seen empty.
struct Body {
  surface: Lattice,
  measured: Lattice,
  // Of its surface, in its own frame, over that of what was measured, in square metres.
  areaRatio: f32,
  // Between surfels.
  spacing: f32,
  frames: array<u32, VIEWS>,
}

@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> pixels: array<u32>;
@group(0) @binding(3) var<storage, read> bodies: array<Body>;
@group(0) @binding(4) var<storage, read> samples: array<Sample>;
@group(0) @binding(5) var<storage, read> surfels: array<Surfel>;
@group(0) @binding(6) var<storage, read> cells: array<u32>;
@group(0) @binding(7) var<storage, read> trials: array<Trial>;
@group(0) @binding(8) var<storage, read_write> results: array<Sums>;

// The frames that each probe is looked for in.
const LOOKS = 4u;
const BISECTIONS = 5u;
// A pose or an edge may be off by so many pixels.
const SLACK_PIXELS = 1.0;

fn add_point(term: u32, trial: Trial, sample: Sample) {
  let lattice = bodies[trial.body].surface;
  let point = along_body(trial, sample.point - trial.translation);
  let surfel = surfels[lattice.firstSite + cells[cell_at(lattice, point / trial.scale)] - 1u];
  let arm = surfel.point * trial.scale;
  let normal = normalize(surfel.normal / trial.scale);
  // The way to a disc, since the surfel stands for the surface around it, and is only the nearest to the cell.
  let across = normal * dot(normal, arm - point);
  let along = arm - point - across;
  let radius = max(0.5 * length(lattice.cellSize * trial.scale), bodies[trial.body].spacing * trial.scale.x);
  let gap = across + along * max(0.0, 1.0 - radius / max(length(along), 1e-9));
  let residual = length(gap);
  let weight = sample.weight / f32(params.points + params.rims);
  let direction = select(normal, gap / residual, residual > 1e-6);
  add_residual(term, point + gap, direction, residual, vec2f(trial.width, trial.tolerance), weight * params.pointWeight);
  add_spread(trial, residual, weight * params.pointWeight);
  let difference = abs(unpack4x8unorm(sample.color).rgb - unpack4x8unorm(surfel.color).rgb);
  sums.costs.z += select(0.0, weight * dot(difference, vec3f(1.0 / 3.0)), sample.color != 0u);
}

// How far behind a point the frame's depth lies. Where something is in front, or depth is missing, nothing is known.
fn space_behind(frame: Frame, point: vec3f) -> f32 {
  let seen = project(frame, point);
  if (!in_view(frame, seen)) { return 0.0; }
  return pixel_depth(pixels[pixel_index(frame, vec2u(seen.xy))]) - seen.z;
}

fn add_probe(trial: Trial, probe: u32) {
  let arm = surfels[trial.body * SURFELS + probe].point * trial.scale;
  let point = quat_rotate(trial.rotation, arm) + trial.translation;
  var space = 0.0;
  var witness = 0u;
  for (var look = 0u; look < LOOKS; look++) {
    let frame = bodies[trial.body].frames[(probe + look * (VIEWS / LOOKS)) % VIEWS];
    let behind = space_behind(frames[frame], point);
    if (behind > space) {
      space = behind;
      witness = frame;
    }
  }
  if (space <= trial.tolerance) { return; }

  // The way out is toward the nearest measured point, as far as the frame saw nothing.
  let frame = frames[witness];
  let lattice = bodies[trial.body].measured;
  let way = samples[lattice.firstSite + cells[cell_at(lattice, point)] - 1u].point - point;
  var bounds = vec2f(0.0, 1.0);
  for (var i = 0u; i < BISECTIONS; i++) {
    let middle = 0.5 * (bounds.x + bounds.y);
    let isEmpty = space_behind(frame, point + middle * way) > trial.tolerance;
    bounds = select(vec2f(bounds.x, middle), vec2f(middle, bounds.y), isEmpty);
  }
  let exit = bounds.x * way;
  let ray = point - frame.worldFromCamera[3].xyz;
  // Beside the object, only the part across the ray counts.
  let shift = select(exit, exit - ray * dot(exit, ray) / dot(ray, ray), space > 2.0 * length(way));
  let residual = length(shift) - SLACK_PIXELS * length(ray) / frame.focal.x;
  if (residual <= 0.0) { return; }
  // A body that dwarfs what was measured has few probes in view, so each stands for more.
  let share = max(1.0, bodies[trial.body].areaRatio * trial.scale.x * trial.scale.z) / f32(params.probes);
  add_residual(EMPTY_SPACE, arm, -along_body(trial, normalize(shift)), residual, vec2f(trial.width, trial.tolerance), share);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = flat_index(id, groups) / params.blockCount;
  let part = flat_index(id, groups) % params.blockCount;
  if (index >= params.trialCount) { return; }
  let trial = trials[index];
  for (var i = part; i < params.points + params.rims; i += params.blockCount) {
    let isRim = i >= params.points;
    let sample = samples[trial.body * (POINTS + RIMS) + select(i, POINTS + i - params.points, isRim)];
    add_point(select(DEPTH, OUTLINE, isRim), trial, sample);
  }
  for (var i = part; i < params.probes; i += params.blockCount) { add_probe(trial, i); }
  results[index * params.blockStride + params.firstBlock + part] = sums;
}
