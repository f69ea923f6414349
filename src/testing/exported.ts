import { type ExportOptions, exportScene } from "../exports/export-scene.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Plane } from "../geometry/plane.ts";
import { streamOf } from "../io/chunks.ts";
import type { ObjectMesh, Scene, SceneObject } from "../pipeline/scene.ts";
import { tinyScene } from "./tiny-scene.ts";

/** An export's files by path. */
export async function exported(scene: Scene, options: ExportOptions): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  for await (const { path, chunks } of exportScene(scene, options))
    files[path] = new Uint8Array(await new Response(streamOf(chunks)).arrayBuffer());
  return files;
}

/** A scene of meshes that are in place already. Their ids count from 1. */
export function sceneOf(
  things: (Mesh | (Partial<Omit<SceneObject, "mesh">> & { mesh: Mesh }))[],
  shell?: Mesh,
  walls: Plane[] = [],
): Scene {
  const { survey, ...rest } = tinyScene();
  const unmeasured = (mesh: Mesh): ObjectMesh => ({
    ...mesh,
    measured: new Uint8Array(mesh.positions.length / 3),
  });
  const objects = things.map((thing, i) => {
    const object = "mesh" in thing ? thing : { mesh: thing };
    const sceneFromObject = { rotation: [0, 0, 0, 1], scale: 1, translation: [0, 0, 0] };
    return {
      id: i + 1,
      name: "",
      anchor: 0,
      helpers: [],
      sceneFromObject,
      ...object,
      mesh: unmeasured(object.mesh),
    };
  });
  return {
    ...rest,
    survey: { ...survey, room: { ...survey.room, walls } },
    objects,
    shell: shell && unmeasured(shell),
  };
}
