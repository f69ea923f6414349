import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { mat4 } from "../geometry/transform.ts";
import type { ObjectMesh, Scene } from "../pipeline/scene.ts";
import { PRESETS } from "../pipeline/settings.ts";

const tetrahedron = (): ObjectMesh => ({
  positions: Float32Array.of(0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0.5),
  colors: Uint8Array.of(255, 0, 0, 0, 255, 0, 0, 0, 255, 128, 128, 128),
  indices: Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3),
  measured: Uint8Array.of(0, 1, 1, 0),
});

const textured = (): ObjectMesh => ({
  ...tetrahedron(),
  texture: {
    uvs: Float32Array.of(0.1, 0.5, 0.4, 0.5, 0.6, 0.5, 0.9, 0.5),
    width: 2,
    height: 1,
    texels: Uint8Array.of(200, 10, 20, 255, 30, 40, 250, 255),
  },
});

/** Two tetrahedra, a third as the room, and two cameras, with every field of a scene filled in. */
export function tinyScene(): Scene {
  const view = (index: number): Scene["survey"]["views"][number] => ({
    index: index * 2,
    name: `frame-${index}`,
    camera: {
      ...lensWithFieldOfView(64, 48, 60),
      worldFromCamera: lookAt([index + 1, 1, 2], [0, 0, 0]).map((x) => x + 0),
    },
  });
  return {
    survey: {
      name: "Café <room>",
      format: "Roomwright",
      sceneFromCapture: mat4.translation([0, 1.5, 0]),
      views: [view(0), view(1)],
      points: {
        positions: Float32Array.of(0, 0, 0, 1, 0.25, -1),
        colors: Uint8Array.of(10, 20, 30, 200, 100, 50),
        ids: Uint16Array.of(0, 300),
      },
      room: { floor: { normal: [0, 1, 0], offset: 0 }, walls: [{ normal: [1, 0, 0], offset: 2 }] },
      notes: ["1 frame had no pose."],
    },
    objects: [
      {
        id: 3,
        name: "stool",
        anchor: 1,
        helpers: [0],
        mesh: tetrahedron(),
        sceneFromObject: { rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2], scale: 2, translation: [1, 0, -1] },
      },
      {
        id: 300,
        name: "",
        anchor: 0,
        helpers: [],
        mesh: textured(),
        sceneFromObject: { rotation: [0, 0, 0, 1], scale: 1, translation: [0, 0, 0] },
      },
    ],
    shell: textured(),
    leftOut: [{ id: 7, name: "mirror", reason: "No frame measured its depth." }],
    settings: { ...PRESETS.paper, seed: 5 },
    adapter: "test adapter",
    seconds: { read: 1, structure: 2, select: 0.5, generate: 4, layout: 5, finish: 6 },
  };
}
