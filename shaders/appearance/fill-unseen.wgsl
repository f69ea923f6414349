@group(0) @binding(3) var<storage, read> sums: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> texels: array<u32>;

const RAYS = 12;

// A texel that no frame saw keeps its generated colour, shifted by how far the nearest seen texels are from theirs.
// So the two meet without a seam.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= atlas.size)) { return; }
  let i = texel_index(id.xy);
  let normal = unpack4x8snorm(surfelNormals[i]);
  if (sums[i].a > 0.0 || normal.w == 0.0) {
    texels[i] = select(0u, pack4x8unorm(sums[i] / sums[i].a), sums[i].a > 0.0);
    return;
  }
  var shift = vec4f(0.0, 0.0, 0.0, 1.0 / (atlas.blendReach * atlas.blendReach));
  for (var ray = 0; ray < RAYS; ray++) {
    let angle = f32(ray) * 6.2831853 / RAYS;
    var found = 0;
    // The second to fourth seen texels of a ray count. The first is at an edge, or a speck that would cast a star.
    for (var reach = 1.0; found < 4; reach = reach * 1.3 + 1.0) {
      let at = vec2f(id.xy) + 0.5 + reach * vec2f(cos(angle), sin(angle));
      if (any(at < vec2f(0.0)) || any(at >= vec2f(atlas.size))) { break; }
      let j = texel_index(vec2u(at));
      let agreement = dot(unpack4x8snorm(surfelNormals[j]).xyz, normal.xyz);
      if (agreement <= 0.0) { break; }
      if (sums[j].a == 0.0) { continue; }
      found++;
      if (found == 1) { continue; }
      let apart = surfels[j].position - surfels[i].position;
      let difference = sums[j].rgb / sums[j].a - unpack4x8unorm(surfels[j].color).rgb;
      shift += vec4f(difference, 1.0) * agreement / (dot(apart, apart) + atlas.band * atlas.band);
    }
  }
  texels[i] = pack4x8unorm(vec4f(unpack4x8unorm(surfels[i].color).rgb + shift.rgb / shift.a, 1.0));
}
