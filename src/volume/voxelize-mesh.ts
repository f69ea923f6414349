import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import triangleWgsl from "#shaders/geometry/triangle.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import seeOutsideWgsl from "#shaders/volume/see-outside.wgsl?raw";
import signWgsl from "#shaders/volume/sign-distances.wgsl?raw";
import trianglesWgsl from "#shaders/volume/triangle-distances.wgsl?raw";
import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { fibonacciSphere } from "../geometry/fibonacci-sphere.ts";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { packVertices } from "../geometry/pack-vertices.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { renderMeshes } from "../raster/render-meshes.ts";
import { type Grid, gridOver, gridUniform, voxelCount, voxelSize } from "./grid.ts";
import type { ObjectPixels } from "./object-pixels.ts";
import { DISTANCE_REACH } from "./shape-field.ts";

const VIEWS = 20;
const VIEW_PIXELS = 144;
/** The grid is drawn with this radius from this distance: far enough to stay outside a mesh that overflows it. */
const [GRID_RADIUS, CAMERA_DISTANCE] = [1, 8];

const triangleDistances = new Kernel("volume/triangle-distances", [gridWgsl, triangleWgsl, trianglesWgsl]);
const seeOutside = new Kernel("volume/see-outside", [frameWgsl, gridWgsl, seeOutsideWgsl]);
const signDistances = new Kernel("volume/sign-distances", [gridWgsl, signWgsl]);

/**
 * A mesh's signed distances, as in a `ShapeField`, and the views of it from all sides that gave their
 * sign. Inside is what cannot be seen from outside, so the mesh need not be closed.
 */
export function voxelizeMesh(
  scope: Scope,
  mesh: Mesh,
  grid: Grid,
): { distances: GPUBuffer; seen: ObjectPixels } {
  const { gpu } = scope;
  const inGrid = transformMesh(mesh, mat4.inverse(grid.worldFromGrid));
  const seen = viewFromAllSides(scope, inGrid, grid);
  const [nearness, outside, distances] = [0, 1, 2].map(() => scope.buffer(voxelCount(grid) * 4));
  const triangles = mesh.indices.length / 3;
  const params = { size: grid.size, triangles, reach: DISTANCE_REACH };
  const geometry = { vertices: scope.upload(packVertices(inGrid)), indices: scope.upload(mesh.indices) };
  gpu.dispatch(triangleDistances, { ...geometry, params, nearness }, [1, triangles]);
  gpu.dispatch(seeOutside, { ...seen.stack.buffers, grid: gridUniform(seen.grid), outside }, grid.size);
  gpu.dispatch(signDistances, { params, nearness, outside, distances }, grid.size);
  return { distances, seen };
}

/** Draws the mesh where the voxels are cubes, turned as in the world so that it is lit the same. */
function viewFromAllSides(scope: Scope, inGrid: Mesh, grid: Grid): ObjectPixels {
  const turn = mat4.scale(mat4.setTranslation(grid.worldFromGrid, [0, 0, 0]), vec3.inverse(voxelSize(grid)));
  const half = vec3.scale(vec3.normalize(grid.size), GRID_RADIUS);
  const cubic = gridOver({ min: vec3.negate(half), max: half }, grid.size, turn);
  const degrees = (Math.asin(GRID_RADIUS / CAMERA_DISTANCE) * 360) / Math.PI;
  const cameras = fibonacciSphere(VIEWS).map((_, i, directions) => {
    // This order spreads the first few views.
    const eye = vec3.scale(directions[(i * 7) % VIEWS], CAMERA_DISTANCE);
    return {
      ...lensWithFieldOfView(VIEW_PIXELS, VIEW_PIXELS, degrees),
      worldFromCamera: lookAt(eye, [0, 0, 0]),
    };
  });
  const stack = new FrameStack(scope, cameras);
  renderMeshes(stack, [{ mesh: transformMesh(inGrid, cubic.worldFromGrid), id: 1 }]);
  const views = cameras.map((_, frame) => ({ frame, corner: [0, 0], size: stack.maxSize }));
  return { stack, grid: cubic, id: 1, views };
}
