import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Capture } from "../src/capture/capture.ts";
import { decodeWithSharp } from "../src/cli/decode-with-sharp.ts";
import { openCapturePath } from "../src/cli/open-capture-path.ts";
import { FrameStack } from "../src/frames/frame-stack.ts";
import { lensWithFieldOfView } from "../src/geometry/camera.ts";
import { type Mesh, mergeMeshes } from "../src/geometry/mesh.ts";
import type { Mat4 } from "../src/geometry/transform.ts";
import type { Scope } from "../src/gpu/scope.ts";
import { readGlbObjects } from "../src/io/read-glb-objects.ts";
import { addSensorNoise } from "../src/raster/add-sensor-noise.ts";
import { renderMeshes } from "../src/raster/render-meshes.ts";

/** A capture with masks, and the true mesh of each id in the capture's frame. */
export interface KnownRoom {
  capture: Capture;
  truth: Map<number, Mesh>;
}

export interface Furnishing {
  name: string;
  shell: Mesh[];
  objects: { name: string; mesh: Mesh }[];
}

/** A folder with `capture/` and `truth.glb`. */
export async function openRoom(folder: string): Promise<KnownRoom> {
  const parts = await readGlbObjects(await readFile(join(folder, "truth.glb")), decodeWithSharp);
  return {
    capture: { ...(await openCapturePath(join(folder, "capture"))), name: basename(folder) },
    truth: new Map([...parts].map(([id, meshes]) => [id, mergeMeshes(meshes)])),
  };
}

/** The room as a noisy depth camera sees it from `poses`. */
export async function filmRoom(
  scope: Scope,
  { name, shell, objects }: Furnishing,
  poses: Mat4[],
  seed: number,
): Promise<KnownRoom> {
  const lens = lensWithFieldOfView(480, 360, 70);
  const stack = new FrameStack(
    scope,
    poses.map((worldFromCamera) => ({ ...lens, worldFromCamera })),
  );
  renderMeshes(stack, [
    ...shell.map((mesh) => ({ mesh, id: 0 })),
    ...objects.map(({ mesh }, i) => ({ mesh, id: i + 1 })),
  ]);
  await addSensorNoise(stack, { depthNoise: 0.0012, dropout: 0.03, maskError: 0.8, seed });
  return {
    truth: new Map(objects.map(({ mesh }, i) => [i + 1, mesh])),
    capture: {
      name,
      format: "rendered",
      frames: poses.map((worldFromCamera, i) => ({
        name: `${i}`,
        worldFromCamera,
        load: () => stack.read(i),
      })),
      hasMasks: true,
      instanceNames: Object.fromEntries(objects.map((object, i) => [i + 1, object.name])),
      notes: [],
    },
  };
}
