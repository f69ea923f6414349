// The penetration term of Eq. 13: each probe's deepest contact, with the room's shell or another object.
@group(0) @binding(1) var<storage, read> states: array<State>;
@group(0) @binding(2) var<storage, read> bodies: array<Body>;
@group(0) @binding(3) var<storage, read> proxies: array<Gaussian>;
@group(0) @binding(4) var<storage, read> gaussians: array<Gaussian>;
@group(0) @binding(5) var<storage, read> planes: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> contacts: array<Contact>;

// In metres: the error of a fitted plane, or of a generated surface, within which touching is free.
const SLACK = 0.01;

// The way out of an object, and how far it is; all zero for a point that is outside.
fn way_out(object: u32, world: vec3f) -> vec4f {
  let pose = states[object].pose;
  let body = bodies[object];
  let point = quat_rotate(quat_conjugate(pose.rotation), world - pose.translation) / pose.scale;
  if (any(point < body.low) || any(point > body.high)) { return vec4f(0.0); }
  // The squared distances to the nearest patch that the point is behind, and to the nearest that it is before.
  var behind = 1e30;
  var before = 1e30;
  var exit = vec4f(0.0);
  for (var i = object * PROXY_SIZE; i < (object + 1u) * PROXY_SIZE; i += 2u) {
    let offset = proxies[i].mean - point;
    let distance = dot(offset, offset);
    if (distance >= max(behind, before)) { continue; }
    let normal = quat_rotate(proxies[i].rotation, vec3f(0.0, 0.0, 1.0));
    let depth = dot(normal, offset);
    if (depth <= 0.0) {
      before = min(before, distance);
    } else if (distance < behind) {
      behind = distance;
      exit = vec4f(normal, depth);
    }
  }
  // Beside a thin board the nearest patch may be on its far side, so it has to be the nearest by a margin.
  if (before < behind + 2.0 * body.spacing * body.spacing) { return vec4f(0.0); }
  return vec4f(quat_rotate(pose.rotation, exit.xyz), exit.w * pose.scale);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let probe = flat_index(id, groups);
  let object = probe / PROBES;
  if (object >= params.objectCount) { return; }
  let point = gaussians[probe * (PROXY_SIZE / PROBES)].mean;
  var deepest = vec4f(0.0, 0.0, 0.0, SLACK);
  var other = NO_OBJECT;
  for (var i = 0u; i < arrayLength(&planes); i++) {
    let depth = -dot(planes[i], vec4f(point, 1.0));
    if (depth > deepest.w) { deepest = vec4f(planes[i].xyz, depth); }
  }
  for (var i = 0u; i < params.objectCount; i++) {
    if (i == object) { continue; }
    let exit = way_out(i, point);
    if (exit.w > deepest.w) {
      deepest = exit;
      other = i;
    }
  }

  let unit = bodies[object].radius * f32(PROBES);
  let v_point = -params.weights.penetration * deepest.xyz / unit;
  var contact = Contact(twist_at(states[object].pose, point, v_point), Twist(), other, (deepest.w - SLACK) / unit);
  if (other != NO_OBJECT) { contact.theirs = twist_at(states[other].pose, point + deepest.xyz * deepest.w, -v_point); }
  contacts[probe] = contact;
}
