import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import type { Scene, SceneObject } from "../pipeline/scene.ts";
import { headerSchema, type Manifest, manifestSchema, PROJECT_FORMAT, PROJECT_VERSION } from "./manifest.ts";

export { PROJECT_EXTENSION } from "./extension.ts";

const MANIFEST = "project.json";
const MAX_UNPACKED_BYTES = 2 ** 31;
// A fixed date makes equal scenes equal files.
const ZIP_OPTIONS = { useWebWorkers: false, extendedTimestamp: false, lastModDate: new Date(1980, 0, 1) };

/** The project cannot be opened. The message says why. */
export class ProjectError extends Error {
  override name = "ProjectError";
}

type ReadEntry = (name: string) => Promise<ArrayBuffer>;

/** A zip of `project.json` and one little-endian file an array. */
export async function saveProject(scene: Scene): Promise<Uint8Array> {
  const { points, ...survey } = scene.survey;
  const manifest: Manifest = {
    format: PROJECT_FORMAT,
    version: PROJECT_VERSION,
    ...scene,
    survey,
    objects: scene.objects.map(({ mesh: _, ...object }) => object),
  };
  const zip = new ZipWriter(new Uint8ArrayWriter(), ZIP_OPTIONS);
  const add = (name: string, { buffer, byteOffset, byteLength }: ArrayBufferView): Promise<unknown> =>
    zip.add(name, new Uint8ArrayReader(new Uint8Array(buffer, byteOffset, byteLength)));
  await add(MANIFEST, new TextEncoder().encode(JSON.stringify(manifest)));
  await add("points/positions.f32", points.positions);
  await add("points/colors.u8", points.colors);
  await add("points/ids.u16", points.ids);
  for (const { id, mesh } of scene.objects) {
    await add(`objects/${id}/positions.f32`, mesh.positions);
    await add(`objects/${id}/colors.u8`, mesh.colors);
    await add(`objects/${id}/indices.u32`, mesh.indices);
    await add(`objects/${id}/measured.u8`, mesh.measured);
  }
  return zip.close();
}

export async function openProject(bytes: Uint8Array): Promise<Scene> {
  try {
    const read = await openArchive(bytes);
    const { format: _format, version: _version, survey, objects, ...rest } = await readManifest(read);
    const points = {
      positions: new Float32Array(await read("points/positions.f32")),
      colors: new Uint8Array(await read("points/colors.u8")),
      ids: new Uint16Array(await read("points/ids.u16")),
    };
    checkVertices("the capture's points", points.ids.length, points);
    if (new Set(objects.map(({ id }) => id)).size < objects.length)
      throw new Error("two objects share an id");
    const meshed = await Promise.all(objects.map((object) => readObject(read, object, survey.views.length)));
    return { ...rest, survey: { ...survey, points }, objects: meshed };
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
  object: Manifest["objects"][number],
  views: number,
): Promise<SceneObject> {
  const { id, anchor, helpers } = object;
  const mesh = {
    positions: new Float32Array(await read(`objects/${id}/positions.f32`)),
    colors: new Uint8Array(await read(`objects/${id}/colors.u8`)),
    indices: new Uint32Array(await read(`objects/${id}/indices.u32`)),
    measured: new Uint8Array(await read(`objects/${id}/measured.u8`)),
  };
  const vertices = mesh.measured.length;
  checkVertices(`object ${id}`, vertices, mesh);
  if (mesh.indices.length % 3 !== 0 || mesh.indices.some((index) => index >= vertices)) {
    throw new Error(`the triangles of object ${id} do not fit its vertices`);
  }
  if ([anchor, ...helpers].some((view) => view >= views))
    throw new Error(`object ${id} names a missing view`);
  return { ...object, mesh };
}

function checkVertices(
  owner: string,
  count: number,
  { positions, colors }: { positions: Float32Array; colors: Uint8Array },
): void {
  if (positions.length !== count * 3 || colors.length !== count * 3) {
    throw new Error(`the arrays of ${owner} differ in length`);
  }
  if (!positions.every(Number.isFinite)) throw new Error(`a position of ${owner} is not a number`);
}
