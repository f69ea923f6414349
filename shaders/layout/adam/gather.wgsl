// Eq. 13 for each object: its share of every term, and the gradient of the whole sum to its pose.
@group(0) @binding(1) var<storage, read> views: array<View>;
@group(0) @binding(2) var<storage, read> crops: array<Crop>;
@group(0) @binding(3) var<storage, read> states: array<State>;
@group(0) @binding(4) var<storage, read> bodies: array<Body>;
@group(0) @binding(5) var<storage, read> rowLosses: array<vec4f>;
@group(0) @binding(6) var<storage, read> v_blocks: array<Twist>;
@group(0) @binding(7) var<storage, read> contacts: array<Contact>;
@group(0) @binding(8) var<storage, read_write> losses: array<Loss>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let object = id.x;
  if (object >= params.objectCount) { return; }
  var terms: Terms;
  var v: Twist;

  for (var i = 0u; i < params.viewCount; i++) {
    let shown = crops[i].object;
    if (shown != object && shown != EVERY_OBJECT) { continue; }
    var sum = vec4f(0.0);
    for (var row = 0u; row < crops[i].size.y; row++) { sum += rowLosses[i * MAX_CROP_SIDE + row]; }
    if (shown == object) { terms.own += sum; } else { terms.composite += dot(sum, params.weights.own) / f32(params.objectCount); }
    let firstBlock = (views[i].firstSplat + object * PROXY_SIZE - views[i].firstGaussian) / BLOCK_SIZE;
    for (var part = 0u; part < PROXY_SIZE / BLOCK_SIZE; part++) { v = add_twists(v, v_blocks[firstBlock + part]); }
  }

  for (var probe = 0u; probe < params.objectCount * PROBES; probe++) {
    if (probe / PROBES == object) {
      terms.penetration += contacts[probe].loss;
      v = add_twists(v, contacts[probe].own);
    } else if (contacts[probe].other == object) {
      v = add_twists(v, contacts[probe].theirs);
    }
  }

  let body = bodies[object];
  let pose = states[object].pose;
  let shift = (pose.translation - body.start.translation) / body.radius;
  let logScale = log(pose.scale / body.start.scale);
  // Twice its vector part is the turn since the start, as a chord.
  let turn = quat_multiply(pose.rotation, quat_conjugate(body.start.rotation));
  terms.regulariser = dot(shift, shift) + logScale * logScale + 4.0 * dot(turn.xyz, turn.xyz);
  let pull = 2.0 * params.weights.regulariser;
  losses[object] = Loss(terms, add_twists(v, Twist(pull * shift / body.radius, pull * logScale, pull * 2.0 * turn.w * turn.xyz)));
}
