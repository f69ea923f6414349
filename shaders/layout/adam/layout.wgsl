// What the layout's passes share. Object k owns the Gaussians from k * PROXY_SIZE.

// The terms of Eq. 13.
struct Terms {
  // Mask, foreground colour, depth and boundary.
  own: vec4f,
  composite: f32,
  penetration: f32,
  regulariser: f32,
}

struct Params {
  weights: Terms,
  objectCount: u32,
  viewCount: u32,
  splatCount: u32,
  // From 1.
  iteration: f32,
  // From 0 at the first step to 1 at the last.
  progress: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

// Eq. 12. The translation is where the object's centre lies.
struct Pose {
  rotation: vec4f,
  translation: vec3f,
  scale: f32,
}

// A small motion about an object's centre, in the scene's axes, or a gradient to one.
struct Twist {
  shift: vec3f,
  logScale: f32,
  turn: vec3f,
}

struct Loss {
  terms: Terms,
  v_pose: Twist,
}

// What changes with each step.
struct State {
  pose: Pose,
  // Adam's moments. The second is shared by the axes of a vector: shift, turn, scale.
  momentum: Twist,
  variance: vec3f,
}

// What does not.
struct Body {
  start: Pose,
  // The box around the proxy, in the object's frame, about its centre.
  low: vec3f,
  // The proxy's spacing there.
  spacing: f32,
  high: vec3f,
  // The unit of the object's losses and steps, in the scene.
  radius: f32,
}

// Every `stride`th pixel of a rectangle of a frame.
struct Crop {
  size: vec2u,
  // The index in the stack of its first pixel, and the frame's width.
  source: u32,
  frameWidth: u32,
  stride: u32,
  // Where its distances start.
  firstTarget: u32,
  // EVERY_OBJECT for a view of the whole scene.
  object: u32,
  // One over the pixels that the loss is a mean of.
  weight: f32,
  // In metres: the scale of depth errors.
  radius: f32,
  // In its own pixels: how far the proxy's outline may lie outside the true one.
  fatness: f32,
}

// How deep a probe, one of an object's Gaussians, is inside the room's shell or another object.
struct Contact {
  own: Twist,
  theirs: Twist,
  other: u32,
  loss: f32,
}

fn add_twists(a: Twist, b: Twist) -> Twist {
  return Twist(a.shift + b.shift, a.logScale + b.logScale, a.turn + b.turn);
}

// The gradient to a pose, given the gradient to a point that moves with it.
fn twist_at(pose: Pose, point: vec3f, v_point: vec3f) -> Twist {
  let arm = point - pose.translation;
  return Twist(v_point, dot(arm, v_point), cross(arm, v_point));
}

fn crop_source(crop: Crop, xy: vec2u) -> u32 {
  return crop.source + (xy.y * crop.frameWidth + xy.x) * crop.stride;
}
