import type { Scene, SceneObject } from "../pipeline/scene.ts";

/** `folder` tells a format that takes several files. */
export const FORMATS = {
  glb: { title: "GLB", holds: "Textured meshes in one file", axes: "+Y up", folder: false },
  obj: { title: "OBJ", holds: "Meshes, with an MTL and textures", axes: "+Y up", folder: true },
  usdz: { title: "USDZ", holds: "Textured meshes for USD tools and AR", axes: "+Y up", folder: false },
  ply: { title: "PLY", holds: "Gaussian splats", axes: "+Y down", folder: false },
  spz: { title: "SPZ", holds: "Gaussian splats, compressed", axes: "+Y up", folder: false },
  mjcf: { title: "MJCF", holds: "Rigid bodies for MuJoCo", axes: "+Z up", folder: true },
  urdf: { title: "URDF", holds: "Rigid bodies for other simulators", axes: "+Z up", folder: true },
} as const;

export type ExportFormat = keyof typeof FORMATS;
export const EXPORT_FORMATS = Object.keys(FORMATS) as ExportFormat[];

export interface ExportRequest {
  formats: readonly ExportFormat[];
  /** The ids of objects to write each on its own, hidden or not, in place of the scene. */
  objects?: readonly number[];
  /** Whether the scene has the room's surfaces and walls. It does by default. */
  room?: boolean;
}

/** The files and folders that an export writes. No name of the user's is in them. */
export function exportNames({ formats, objects }: ExportRequest): string[] {
  const stems = objects?.map((id) => keyOf({ id })) ?? ["scene"];
  return [...new Set(stems.flatMap((stem) => formats.map((format) => nameOf(stem, format))))];
}

export function nameOf(stem: string, format: ExportFormat): string {
  return FORMATS[format].folder ? `${stem}-${format}` : `${stem}.${format}`;
}

/** What stands for an object in paths and identifiers. */
export function keyOf({ id }: { id: number }): string {
  return `object-${id}`;
}

/** What an object is called inside a file. Its key comes first, so it is unique and never reads as a formula. */
export function labelOf({ id, name }: { id: number; name: string }): string {
  return name ? `${keyOf({ id })}-${name}` : keyOf({ id });
}

/** The scene as it is on view: without the hidden objects. */
export function shownPart<T extends Scene>(scene: T, room = true): T {
  const survey = room ? scene.survey : { ...scene.survey, room: { ...scene.survey.room, walls: [] } };
  const objects = scene.objects.filter(({ hidden }) => !hidden);
  return { ...scene, survey, objects, shell: room ? scene.shell : undefined };
}

export function objectIn({ objects }: Scene, id: number): SceneObject {
  const object = objects.find((other) => other.id === id);
  if (object) return object;
  throw new RangeError(
    `The scene has no object ${id}. It has ${objects.map((other) => other.id).join(", ") || "none"}.`,
  );
}
