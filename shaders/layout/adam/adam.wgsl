// One step of Adam on each pose, with lengths in the object's radii, so that one rate suits every size.
@group(0) @binding(1) var<storage, read> bodies: array<Body>;
@group(0) @binding(2) var<storage, read> losses: array<Loss>;
@group(0) @binding(3) var<storage, read> states: array<State>;
@group(0) @binding(4) var<storage, read> firstRates: array<f32>;
@group(0) @binding(5) var<storage, read_write> nextStates: array<State>;
// The gradient of the terms that extensions add.
@group(0) @binding(6) var<storage, read> pulls: array<Twist>;

// Short memories, since a run may have only thirty steps.
const BETA1 = 0.6;
const BETA2 = 0.85;
const LAST_RATE = 0.002;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.objectCount) { return; }
  let body = bodies[id.x];
  let state = states[id.x];
  var v = add_twists(losses[id.x].v_pose, pulls[id.x]);
  v.shift *= body.radius;

  let old = state.momentum;
  let momentum = Twist(mix(v.shift, old.shift, BETA1), mix(v.logScale, old.logScale, BETA1), mix(v.turn, old.turn, BETA1));
  let variance = mix(vec3f(dot(v.shift, v.shift) / 3.0, dot(v.turn, v.turn) / 3.0, v.logScale * v.logScale), state.variance, BETA2);
  let rate = firstRates[id.x] * pow(LAST_RATE / max(firstRates[id.x], LAST_RATE), params.progress * params.progress);
  let step = -rate / (1.0 - pow(BETA1, params.iteration)) / (sqrt(variance / (1.0 - pow(BETA2, params.iteration))) + 1e-8);

  let pose = Pose(
    normalize(quat_multiply(vec4f(0.5 * step.y * momentum.turn, 1.0), state.pose.rotation)),
    state.pose.translation + step.x * body.radius * momentum.shift,
    state.pose.scale * exp(0.5 * step.z * momentum.logScale),
  );
  nextStates[id.x] = State(pose, momentum, variance);
}
