import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import type { Scene, SceneObject } from "../pipeline/scene.ts";
import { headerSchema, type Manifest, manifestSchema, PROJECT_FORMAT, PROJECT_VERSION } from "./manifest.ts";
import { checkVertices, meshEntries, type ReadEntry, readMeshEntries } from "./mesh-entries.ts";

export { PROJECT_EXTENSION } from "./extension.ts";

const MANIFEST = "project.json";
const MAX_UNPACKED_BYTES = 2 ** 31;
// A fixed date makes equal scenes equal files.
export const ZIP_OPTIONS = {
  useWebWorkers: false,
  extendedTimestamp: false,
  lastModDate: new Date(1980, 0, 1),
};

/** The project cannot be opened. The message says why. */
export class ProjectError extends Error {
  override name = "ProjectError";
}

/** A zip of `project.json` and one little-endian file an array. */
export async function saveProject(scene: Scene): Promise<Uint8Array> {
  const { points, ...survey } = scene.survey;
  const manifest: Manifest = {
    format: PROJECT_FORMAT,
    version: PROJECT_VERSION,
    ...scene,
    survey,
    objects: scene.objects.map(({ mesh, gaussians: _, ...object }) => ({
      ...object,
      textured: Boolean(mesh.texture),
    })),
    shell: scene.shell && { textured: Boolean(scene.shell.texture) },
  };
  const zip = new ZipWriter(new Uint8ArrayWriter(), ZIP_OPTIONS);
  const add = (name: string, { buffer, byteOffset, byteLength }: ArrayBufferView): Promise<unknown> =>
    zip.add(name, new Uint8ArrayReader(new Uint8Array(buffer, byteOffset, byteLength)));
  await add(MANIFEST, new TextEncoder().encode(JSON.stringify(manifest)));
  await add("points/positions.f32", points.positions);
  await add("points/colors.u8", points.colors);
  await add("points/ids.u16", points.ids);
  const meshes = scene.objects.map(({ id, mesh }) => ({ folder: `objects/${id}`, mesh }));
  for (const { folder, mesh } of scene.shell ? [...meshes, { folder: "room", mesh: scene.shell }] : meshes) {
    for (const [name, data] of Object.entries(meshEntries(mesh))) await add(`${folder}/${name}`, data);
  }
  return zip.close();
}

export async function openProject(bytes: Uint8Array): Promise<Scene> {
  try {
    const read = await openArchive(bytes);
    const { format: _format, version: _version, survey, objects, shell, ...rest } = await readManifest(read);
    const points = {
      positions: new Float32Array(await read("points/positions.f32")),
      colors: new Uint8Array(await read("points/colors.u8")),
      ids: new Uint16Array(await read("points/ids.u16")),
    };
    checkVertices("the capture's points", points.ids.length, points);
    if (new Set(objects.map(({ id }) => id)).size < objects.length)
      throw new Error("two objects share an id");
    const meshed = await Promise.all(objects.map((object) => readObject(read, object, survey.views.length)));
    const room = shell && {
      shell: await readMeshEntries((name) => read(`room/${name}`), "the room", shell.textured),
    };
    return { ...rest, ...room, survey: { ...survey, points }, objects: meshed };
  } catch (cause) {
    if (cause instanceof ProjectError) throw cause;
    throw new ProjectError(`The project is damaged: ${(cause as Error).message}.`, { cause });
  }
}

async function openArchive(bytes: Uint8Array): Promise<ReadEntry> {
  const foreign = new ProjectError("This file is not a Roomwright project.");
  if (new TextDecoder().decode(bytes.subarray(0, 2)) !== "PK") throw foreign;
  const zip = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch((cause) => {
    throw new Error("it is cut short or its index is broken", { cause });
  });
  if (!entries.some(({ filename }) => filename === MANIFEST)) throw foreign;
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED_BYTES) {
    throw new ProjectError("The project unpacks to more than 2 GiB, which is the limit.");
  }
  return async (name) => {
    const entry = entries.find(({ filename }) => filename === name);
    if (!entry || entry.directory) throw new Error(`${name} is missing`);
    return entry.arrayBuffer().catch((cause) => {
      throw new Error(`${name} cannot be unpacked`, { cause });
    });
  };
}

async function readManifest(read: ReadEntry): Promise<Manifest> {
  const json: unknown = JSON.parse(new TextDecoder().decode(await read(MANIFEST)));
  const header = headerSchema.safeParse(json);
  if (!header.success) throw new ProjectError("This file is not a Roomwright project.");
  if (header.data.version > PROJECT_VERSION) {
    throw new ProjectError(
      `A newer Roomwright saved this project (version ${header.data.version}; this one reads up to ${PROJECT_VERSION}). Update Roomwright to open it.`,
    );
  }
  const { data, error } = manifestSchema.safeParse(json);
  if (error) throw new Error(`${error.issues[0].path.join(".")} in ${MANIFEST} is not valid`);
  return data;
}

async function readObject(
  read: ReadEntry,
  { textured, ...object }: Manifest["objects"][number],
  views: number,
): Promise<SceneObject> {
  const { id, anchor, helpers } = object;
  if ([anchor, ...helpers].some((view) => view >= views))
    throw new Error(`object ${id} names a missing view`);
  return {
    ...object,
    mesh: await readMeshEntries((name) => read(`objects/${id}/${name}`), `object ${id}`, textured),
  };
}
