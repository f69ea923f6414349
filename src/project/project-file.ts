import { BlobReader, type FileEntry, Uint8ArrayReader, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { ZIP_OPTIONS } from "../io/zip-options.ts";
import {
  checkedProject,
  headerSchema,
  PROJECT_FORMAT,
  PROJECT_VERSION,
  requireKnownVersion,
} from "./manifest.ts";
import { arrayFrom, bytesOf, fromJson, type TypedArray, toJson } from "./plain-data.ts";
import { type Project, ProjectError, type ProjectRun } from "./project.ts";

export { PROJECT_EXTENSION } from "./extension.ts";
export { ProjectError };

const MANIFEST = "project.json";
const MAX_UNPACKED_GIB = 8;

/** Streams a zip of `project.json` and one little-endian file an array, and closes `to`. */
export async function writeProject(project: Project, to: WritableStream<Uint8Array>): Promise<void> {
  const entries = new Map<string, Uint8Array>();
  const names = new Map<TypedArray, string>();
  const header = { format: PROJECT_FORMAT, version: PROJECT_VERSION };
  const manifest = toJson({ ...header, ...project }, (array, path) => {
    const name = names.get(array) ?? [...names].find(([other]) => areEqual(array, other))?.[1] ?? path;
    names.set(array, name);
    entries.set(name, bytesOf(array));
    return name;
  });
  requireSize([...entries.values()].map(({ length }) => length));
  const zip = new ZipWriter(to, ZIP_OPTIONS);
  await zip.add(MANIFEST, new Uint8ArrayReader(new TextEncoder().encode(JSON.stringify(manifest))));
  for (const [name, bytes] of entries) await zip.add(name, new Uint8ArrayReader(bytes));
  await zip.close();
}

/** Reads an entry at a time, so the file itself is never in memory. */
export async function readProject(file: Blob): Promise<Project> {
  const foreign = new ProjectError("This file is not a Roomwright project.");
  try {
    const entries = await entriesOf(file);
    const manifest = entries.find(({ filename }) => filename === MANIFEST);
    if (!manifest) throw foreign;
    requireSize(entries.map(({ uncompressedSize }) => uncompressedSize));
    const { format, version, ...json } = JSON.parse(new TextDecoder().decode(await unpack(manifest)));
    if (!headerSchema.safeParse({ format, version }).success) throw foreign;
    requireKnownVersion(version);
    const unpacked = new Map<string, ArrayBuffer>();
    for (const entry of entries) if (entry !== manifest) unpacked.set(entry.filename, await unpack(entry));
    const project = checkedProject(fromJson(json, (name) => arrayFrom(name, unpacked.get(name))));
    if (project.runs.length === 0) throw new Error("it holds no run");
    return project;
  } catch (cause) {
    if (cause instanceof ProjectError) throw cause;
    throw new ProjectError(`The project is damaged: ${(cause as Error).message}.`, { cause });
  }
}

/** Whether a file is a project, whatever its name. A damaged one is not known for one. */
export async function isProject(file: Blob): Promise<boolean> {
  const entries = await entriesOf(file).catch(() => []);
  return entries[0]?.filename === MANIFEST;
}

/** A browser keeps a large blob on disk. */
export async function projectToBlob(project: Project): Promise<Blob> {
  const { readable, writable } = new TransformStream<Uint8Array>();
  const [blob] = await Promise.all([new Response(readable).blob(), writeProject(project, writable)]);
  return blob;
}

/** A project of one run, in memory. */
export async function saveProject(run: ProjectRun): Promise<Uint8Array> {
  return new Uint8Array(await (await projectToBlob({ runs: [run], shown: 0 })).arrayBuffer());
}

/** The run that was on view. */
export async function openProject(file: Blob | Uint8Array): Promise<ProjectRun> {
  const { runs, shown } = await readProject(file instanceof Blob ? file : new Blob([file as BlobPart]));
  return runs[shown];
}

async function entriesOf(file: Blob): Promise<FileEntry[]> {
  if ((await file.slice(0, 2).text()) !== "PK") return [];
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch((cause) => {
    throw new Error("it is cut short or its index is broken", { cause });
  });
  return entries.filter((entry) => !entry.directory);
}

function unpack(entry: FileEntry): Promise<ArrayBuffer> {
  return entry.arrayBuffer().catch((cause) => {
    throw new Error(`${entry.filename} cannot be unpacked`, { cause });
  });
}

function requireSize(sizes: number[]): void {
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_UNPACKED_GIB * 2 ** 30)
    throw new ProjectError(`The project unpacks to more than ${MAX_UNPACKED_GIB} GiB, which is the limit.`);
}

/** Runs that were made apart have equal arrays that are not one array. */
function areEqual(a: TypedArray, b: TypedArray): boolean {
  if (a.length !== b.length || a.constructor !== b.constructor) return false;
  const other = bytesOf(b);
  return bytesOf(a).every((byte, i) => byte === other[i]);
}
