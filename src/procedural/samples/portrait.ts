import { range } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import daylightWgsl from "#shaders/procedural/daylight.wgsl?raw";
import { FrameStack } from "../../frames/frame-stack.ts";
import { type Camera, lensWithFieldOfView, lookAt } from "../../geometry/camera.ts";
import type { Mesh } from "../../geometry/mesh.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { Kernel } from "../../gpu/kernel.ts";
import { renderMeshes } from "../../raster/render-meshes.ts";

const LIGHTS = 28;
const LIGHT_LENS = lensWithFieldOfView(256, 256, 33);
/** Far enough for nearly parallel rays, and within a frame's 16 m of depth. */
const DISTANCE_METRES = 12;
const TOWARD_VIEWER = vec3.normalize([0.62, 0.56, 0.8]);
const TOWARD_SKY = vec3.normalize([0.5, 0.8, 0.55]);

const daylight = new Kernel("procedural/daylight", [frameWgsl, daylightWgsl]);

/** A room of about 4 m as a doll's house under a soft sky, as RGBA with a clear background. */
export function portrait(gpu: Gpu, meshes: Mesh[], width: number, height: number): Promise<Uint8Array> {
  const centre = [0, 0.85, 0];
  const from = (direction: Vec3, lens = LIGHT_LENS): Camera => ({
    ...lens,
    worldFromCamera: lookAt(vec3.addScaled(centre, direction, DISTANCE_METRES), centre, [0.001, 1, 0]),
  });
  const lights = range(LIGHTS).map((i) => {
    const [spread, angle] = [0.95 * Math.sqrt((i + 0.5) / LIGHTS), i * 2.4];
    const [x, z] = [Math.cos(angle) * spread, Math.sin(angle) * spread];
    return from(vec3.normalize(vec3.add(TOWARD_SKY, [x, -0.25 * spread, z])));
  });
  return gpu.scoped(async (scope) => {
    const view = new FrameStack(scope, [from(TOWARD_VIEWER, lensWithFieldOfView(width, height, 33))]);
    const sky = new FrameStack(scope, lights);
    const open = meshes.map((mesh, id) => ({ mesh: id === 0 ? facing(mesh, TOWARD_VIEWER) : mesh, id }));
    for (const stack of [view, sky]) renderMeshes(stack, open, "unlit");
    const bindings = { ...view.buffers, lights: sky.buffers.frames, shadows: sky.buffers.pixels };
    gpu.dispatch(daylight, bindings, [width, height]);
    return (await view.read(0)).color;
  });
}

/** Without the ceiling and the walls that would stand in the way. */
function facing(shell: Mesh, direction: Vec3): Mesh {
  const corner = (i: number): Vec3 => [
    ...shell.positions.subarray(shell.indices[i] * 3, shell.indices[i] * 3 + 3),
  ];
  const indices = shell.indices.filter((_, i) => {
    const [a, b, c] = [0, 1, 2].map((k) => corner(i - (i % 3) + k));
    return vec3.dot(vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a)), direction) > 0;
  });
  return { ...shell, indices };
}
