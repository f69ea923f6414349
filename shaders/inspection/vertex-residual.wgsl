struct Params {
  frame: Frame,
  sceneFromObject: mat4x4f,
  firstRendered: u32,
  id: u32,
  count: u32,
  limit: f32,
}

const MIN_FACING = 0.25;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read> rendered: array<u32>;
@group(0) @binding(3) var<storage, read> positions: array<f32>;
@group(0) @binding(4) var<storage, read> normals: array<f32>;
// The residuals' sum, and their count.
@group(0) @binding(5) var<storage, read_write> sums: array<vec2f>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let v = flat_index(id, groups);
  if (v >= params.count) { return; }
  let frame = params.frame;
  let i = v * 3u;
  let point = (params.sceneFromObject * vec4f(positions[i], positions[i + 1u], positions[i + 2u], 1.0)).xyz;
  let normal = normalize((params.sceneFromObject * vec4f(normals[i], normals[i + 1u], normals[i + 2u], 0.0)).xyz);
  let seen = project(frame, point);
  let ray = frame.worldFromCamera[3].xyz - point;
  let facing = abs(dot(normal, normalize(ray)));
  if (!in_view(frame, seen) || !(facing > MIN_FACING)) { return; }

  let at = pixel_index(frame, vec2u(seen.xy));
  let drawn = rendered[at - frame.firstPixel + params.firstRendered];
  let depthAcrossPixel = seen.z / frame.focal.x / facing;
  if (pixel_id(drawn) != params.id || abs(pixel_depth(drawn) - seen.z) > depthAcrossPixel + 0.002) { return; }

  // Both depths are of one ray, so the slope within the pixel cancels.
  let residual = (pixel_depth(pixels[at]) - pixel_depth(drawn)) * length(ray) / seen.z * facing;
  let isHidden = pixel_id(pixels[at]) != params.id && residual < 0.0;
  if (pixel_depth(pixels[at]) == 0.0 || isHidden) { return; }
  sums[v] += vec2f(clamp(residual, -params.limit, params.limit), 1.0);
}
