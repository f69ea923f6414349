import { BlobReader, BlobWriter, type FileEntry, ZipReader } from "@zip.js/zip.js";
import { basename, dirname, isAbsolute, join, normalize } from "pathe";
import { blaming, CaptureError } from "./capture.ts";
import { MAX_UNPACKED_BYTES, MAX_WHOLE_FILE_BYTES, requireBytes, requireFileCount } from "./limits.ts";

export interface SourceFile {
  path: string;
  /** `limit` lets a zip refuse a file before it unpacks it. */
  open(limit?: number): Promise<Blob>;
}

const SIDE_FILE = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;
const ARCHIVE = /\.(zip|r3d)$/i;
/** Sorts 2 before 10. */
export const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** Files by relative path, read on demand. The top folder is ".". */
export class FileTree {
  /** With forward slashes, and sorted by number. */
  readonly paths: readonly string[];
  readonly #files: Map<string, SourceFile>;
  readonly #byFolder = new Map<string, string[]>();
  readonly #byLooseName = new Map<string, string[]>();

  /** `problems` says why any zip among the files stayed shut. */
  constructor(
    readonly name: string,
    files: readonly SourceFile[],
    readonly problems: readonly string[] = [],
  ) {
    requireFileCount(name, files.length);
    this.#files = new Map(files.map((file) => [tidy(file.path).replace(/^\//, ""), file]));
    this.paths = [...this.#files.keys()].filter((path) => !SIDE_FILE.test(path)).sort(byNumber);
    for (const path of this.paths) {
      const name = loose(path);
      const stem = name.replace(/\.[^./]+$/, "");
      append(this.#byFolder, name.slice(0, Math.max(0, name.lastIndexOf("/"))) || ".", path);
      append(this.#byLooseName, name, path);
      if (stem !== name) append(this.#byLooseName, stem, path);
    }
  }

  /** The files directly in a folder, whatever its case, whose names match. */
  list(folder: string, names = /./): string[] {
    return (this.#byFolder.get(loose(normalize(folder))) ?? []).filter((path) => names.test(nameOf(path)));
  }

  /** The folders that directly hold a file whose name matches. */
  foldersWith(names: RegExp): string[] {
    return [...this.#byFolder.values()].flatMap((paths) => {
      const path = paths.find((path) => names.test(nameOf(path)));
      return path ? [dirname(path)] : [];
    });
  }

  /** The parents of the folders called `folder` that hold a file whose name matches. */
  parentsOf(folder: RegExp, names: RegExp): string[] {
    return this.foldersWith(names)
      .filter((path) => folder.test(basename(path)))
      .map(dirname);
  }

  /** The file that `reference` means from `folder`: exactly, or else the only one but for case and extension. */
  find(folder: string, reference: string): string | undefined {
    if (isAbsolute(tidy(reference))) {
      // It was written on another machine, so its longest tail that exists here is meant.
      const parts = normalize(reference).split("/").slice(1).filter(Boolean);
      return parts.map((_, i) => this.find(folder, parts.slice(i).join("/"))).find(Boolean);
    }
    const path = tidy(folder === "." ? reference : `${folder}/${reference}`);
    if (this.#files.has(path)) return path;
    const matches =
      this.#byLooseName.get(loose(path)) ??
      this.#byLooseName.get(loose(path.replace(/\.(png|jpe?g|webp)$/i, "")));
    return matches?.length === 1 ? matches[0] : undefined;
  }

  /** As `find`, but a missing file keeps its path, for the message that it is missing. */
  resolve(folder: string, reference: string): string {
    return this.find(folder, reference) ?? join(folder, normalize(reference));
  }

  /** For a file that is read a part at a time. */
  async blob(path: string, limit = MAX_UNPACKED_BYTES): Promise<Blob> {
    const file = this.#files.get(path);
    if (!file) throw new CaptureError(`${path} is missing.`);
    return blaming(path, "cannot be read", () => file.open(limit));
  }

  async bytes(path: string): Promise<Uint8Array> {
    const blob = await this.blob(path, MAX_WHOLE_FILE_BYTES);
    requireBytes(path, blob.size, MAX_WHOLE_FILE_BYTES);
    return blaming(path, "cannot be read", async () => new Uint8Array(await blob.arrayBuffer()));
  }

  async text(path: string): Promise<string> {
    return new TextDecoder().decode(await this.bytes(path));
  }
}

/** A lone zip, whatever its name, becomes the tree. A `.zip` or `.r3d` among other files becomes a folder. */
export async function fileTreeOf(name: string, files: readonly SourceFile[]): Promise<FileTree> {
  if (files.length === 1 && (await isZip(files[0]))) {
    return new FileTree(withoutArchive(name), await zipEntries(files[0], "."));
  }
  requireFileCount(name, files.length);
  const problems: string[] = [];
  const entries: SourceFile[][] = [];
  for (const file of files) {
    if (ARCHIVE.test(file.path) && !SIDE_FILE.test(file.path)) {
      // It may be no part of the capture, so it is only to blame if no capture is found.
      await zipEntries(file, file.path).then(
        (inside) => entries.push(inside),
        (error: Error) => problems.push(error.message),
      );
    } else entries.push([file]);
  }
  return new FileTree(name, entries.flat(), problems);
}

export function withoutArchive(name: string): string {
  return name.replace(ARCHIVE, "");
}

function isZip({ path, open }: SourceFile): Promise<boolean> {
  return blaming(path, "cannot be read", async () => (await (await open()).slice(0, 2).text()) === "PK");
}

/** The files in a zip, as if they lay in `folder`. */
export function zipEntries(file: SourceFile, folder: string): Promise<SourceFile[]> {
  return blaming(file.path, "is a damaged or incomplete zip", async () => {
    const options = { useWebWorkers: false, checkSignature: true };
    const reader = new ZipReader(new BlobReader(await file.open()), options);
    const entries: SourceFile[] = [];
    let total = 0;
    const onprogress = (_: number, count: number): undefined => {
      total = count;
    };
    for await (const entry of reader.getEntriesGenerator({ onprogress })) {
      requireFileCount(file.path, total);
      if (entry.encrypted) {
        throw new CaptureError(`${file.path} has a password. Unpack it, and open the folder.`);
      }
      const path = join(folder, entry.filename);
      if (!entry.directory) entries.push({ path, open: (limit) => unpack(path, entry, limit) });
    }
    return entries;
  });
}

async function unpack(path: string, entry: FileEntry, limit = MAX_UNPACKED_BYTES): Promise<Blob> {
  const advice = limit === MAX_UNPACKED_BYTES ? " Unpack the zip, and open the folder." : "";
  requireBytes(`${path}, unpacked,`, entry.uncompressedSize, limit, advice);
  return entry.getData(new BlobWriter());
}

/** Most paths need no normalising, which is slow for 100,000 of them. */
function tidy(path: string): string {
  return /[\\:]|\/\/|(^|\/)\.|^$/.test(path) ? normalize(path) : path;
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** macOS stores accents decomposed, and like Windows it ignores case. */
function loose(path: string): string {
  return path.normalize().toLowerCase();
}

function append(groups: Map<string, string[]>, key: string, path: string): void {
  const group = groups.get(key);
  if (group) group.push(path);
  else groups.set(key, [path]);
}
