import { BlobReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { basename, dirname, extname, isAbsolute, join, normalize } from "pathe";
import { blaming, CaptureError } from "./capture.ts";

export interface SourceFile {
  path: string;
  open(): Promise<Blob>;
}

type Entry = [path: string, read: () => Promise<Uint8Array>];

const SIDE_FILE = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;
const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** Files by relative path, read on demand. The top folder is ".". */
export class FileTree {
  /** With forward slashes, and sorted so that 2 comes before 10. */
  readonly paths: readonly string[];
  readonly #readers: Map<string, Entry[1]>;
  readonly #byFolder = new Map<string, string[]>();
  readonly #byLooseName = new Map<string, string[]>();

  /** `problems` says why any zip among the files stayed shut. */
  constructor(
    readonly name: string,
    entries: readonly Entry[],
    readonly problems: readonly string[] = [],
  ) {
    this.#readers = new Map(entries.map(([path, read]) => [normalize(path).replace(/^\//, ""), read]));
    this.paths = [...this.#readers.keys()].filter((path) => !SIDE_FILE.test(path)).sort(byNumber);
    for (const path of this.paths) {
      append(this.#byFolder, loose(dirname(path)), path);
      append(this.#byLooseName, loose(path), path);
      if (extname(path)) append(this.#byLooseName, loose(path.slice(0, -extname(path).length)), path);
    }
  }

  /** The files directly in a folder, whatever its case, whose names match. */
  list(folder: string, names = /./): string[] {
    return (this.#byFolder.get(loose(normalize(folder))) ?? []).filter((path) => names.test(basename(path)));
  }

  /** The folders that directly hold a file whose name matches. */
  foldersWith(names: RegExp): string[] {
    return [...new Set(this.paths.filter((path) => names.test(basename(path))).map(dirname))];
  }

  /** The file that `reference` means from `folder`: exactly, or else the only one but for case and extension. */
  find(folder: string, reference: string): string | undefined {
    if (isAbsolute(normalize(reference))) {
      // It was written on another machine, so its longest tail that exists here is meant.
      const parts = normalize(reference).split("/").slice(1).filter(Boolean);
      return parts.map((_, i) => this.find(folder, parts.slice(i).join("/"))).find(Boolean);
    }
    const path = join(folder, normalize(reference));
    if (this.#readers.has(path)) return path;
    const matches =
      this.#byLooseName.get(loose(path)) ??
      this.#byLooseName.get(loose(path.replace(/\.(png|jpe?g|webp)$/i, "")));
    return matches?.length === 1 ? matches[0] : undefined;
  }

  async bytes(path: string): Promise<Uint8Array> {
    const read = this.#readers.get(path);
    if (!read) throw new CaptureError(`${path} is missing.`);
    return blaming(path, "cannot be read", read);
  }

  async text(path: string): Promise<string> {
    return new TextDecoder().decode(await this.bytes(path));
  }
}

/** A lone zip, whatever its name, becomes the tree. A `.zip` among other files becomes a folder. */
export async function fileTreeOf(name: string, files: readonly SourceFile[]): Promise<FileTree> {
  if (files.length === 1 && (await isZip(files[0]))) {
    return new FileTree(name.replace(/\.zip$/i, ""), await zipEntries(files[0], "."));
  }
  const problems: string[] = [];
  const entries: Entry[][] = [];
  for (const file of files) {
    if (/\.zip$/i.test(file.path) && !SIDE_FILE.test(file.path)) {
      // It may be no part of the capture, so it is only to blame if no capture is found.
      await zipEntries(file, file.path).then(
        (inside) => entries.push(inside),
        (error: Error) => problems.push(error.message),
      );
    } else {
      entries.push([[file.path, async () => new Uint8Array(await (await file.open()).arrayBuffer())]]);
    }
  }
  return new FileTree(name, entries.flat(), problems);
}

function isZip({ path, open }: SourceFile): Promise<boolean> {
  return blaming(path, "cannot be read", async () => (await (await open()).slice(0, 2).text()) === "PK");
}

function zipEntries(file: SourceFile, folder: string): Promise<Entry[]> {
  return blaming(file.path, "is a damaged or incomplete zip", async () => {
    const options = { useWebWorkers: false, checkSignature: true };
    const entries = await new ZipReader(new BlobReader(await file.open()), options).getEntries();
    if (entries.some((entry) => entry.encrypted)) {
      throw new CaptureError(`${file.path} has a password. Unpack it, and open the folder.`);
    }
    return entries.flatMap((entry): Entry[] =>
      entry.directory ? [] : [[join(folder, entry.filename), () => entry.getData(new Uint8ArrayWriter())]],
    );
  });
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
