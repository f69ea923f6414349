// A hash table of the voxels that hold a measured point and are not the room's shell.
struct Params {
  voxelSize: f32,
  // 1 for a room, and less for a close-up.
  scale: f32,
  maxDepth: f32,
  surfaceCount: u32,
  // A power of two.
  slotCount: u32,
  frame: u32,
  stride: u32,
  firstSlot: u32,
  objectCount: u32,
  // The id for pixels that have no labelled voxel.
  otherId: u32,
  // Only pixels of this id, and in this ball, count.
  onlyId: u32,
  radius: f32,
  centre: vec3f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> frames: array<Frame>;
@group(0) @binding(2) var<storage, read> surfaces: array<Surface>;

const GRID = vec3i(2048, 512, 2048);
// As a filter it passes every id, and as a label it changes none.
const ANY_ID = 1u << 16u;
const NO_KEY = 0u;
const MAX_PROBES = 64u;
// A point's place inside its voxel is summed in these steps, since integer sums are repeatable.
const OFFSET_STEPS = 64.0;
// A pixel near the shell, with a normal within 40 degrees of the shell's, is the shell.
const FACES_THE_SAME_WAY = 0.77;
const TAP_ANGLE = 0.003;
// What hangs on a wall stands at least this far from it, in metres.
const PROUD = 0.03;
// In a voxel's count: one of its points is beyond the shell's clearance.
const IS_CLEAR = 1u << 30u;

fn is_in_region(frame: Frame, xy: vec2u, pixel: u32) -> bool {
  if (params.onlyId != ANY_ID && params.onlyId != pixel_id(pixel)) { return false; }
  return distance(world_point(frame, xy, pixel_depth(pixel)), params.centre) < params.radius;
}

// NO_KEY outside the grid, which is centred on the origin.
fn voxel_key(cell: vec3i) -> u32 {
  let c = cell + GRID / 2;
  if (any(c < vec3i(1)) || any(c >= GRID - 1)) { return NO_KEY; }
  return u32(c.x + GRID.x * (c.y + GRID.y * c.z));
}

fn key_cell(key: u32) -> vec3i {
  let k = i32(key);
  return vec3i(k, k / GRID.x, k / (GRID.x * GRID.y)) % GRID - GRID / 2;
}

fn probe_slot(key: u32, probe: u32) -> u32 {
  return (hash(key) + probe) & (params.slotCount - 1u);
}

// Nearer than this to the shell, a point may be the shell's own, moved by errors of depth and pose.
fn clearance(depth: f32) -> f32 {
  return 0.05 * params.scale + 0.004 * depth * depth;
}
