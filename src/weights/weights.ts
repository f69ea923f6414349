import { basename } from "pathe";

export const HUB = "https://huggingface.co";

/** A pretrained model that is too large to ship, as huggingface.co holds it. */
export interface HubModel {
  /** For people. */
  name: string;
  repository: string;
  /** A commit, so that the files never change; or a branch. */
  revision: string;
  /** Of all its files, to tell the user before a download. */
  megabytes: number;
  files: readonly { path: string; sha256?: string }[];
}

/** Each file's bytes, in the order of `HubModel.files`. */
export type Weights = Uint8Array[];

/** Keeps files between sessions. A key is a relative path. */
export interface WeightsCache {
  has(key: string): Promise<boolean>;
  read(key: string): Promise<Uint8Array>;
  /** The file appears whole or not at all. */
  write(key: string, bytes: Uint8Array): Promise<void>;
}

export interface DownloadOptions {
  hub?: string;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

export async function isCached(model: HubModel, cache: WeightsCache): Promise<boolean> {
  return (await Promise.all(model.files.map(({ path }) => cache.has(keyOf(model, path))))).every(Boolean);
}

/** Reads the cache, and downloads what it lacks. Unless `isCached`, call it only when the user has asked. */
export async function obtainWeights(
  model: HubModel,
  cache: WeightsCache,
  { hub = HUB, signal, onProgress }: DownloadOptions = {},
): Promise<Weights> {
  const weights: Weights = [];
  let received = 0;
  const count = (bytes: number): void => {
    received += bytes;
    onProgress?.(Math.min(1, received / (model.megabytes * 1e6)));
  };
  for (const { path, sha256 } of model.files) {
    const key = keyOf(model, path);
    if (await cache.has(key)) {
      weights.push(await cache.read(key));
      continue;
    }
    const url = `${hub}/${key}`;
    const bytes = await download(url, sha256, count, signal).catch((cause: Error) => {
      signal?.throwIfAborted();
      throw new Error(
        `${model.name} could not be downloaded (${cause.message}). Get ${url} another way, and load it from a folder.`,
        { cause },
      );
    });
    await cache.write(key, bytes);
    weights.push(bytes);
  }
  return weights;
}

/** Picks the model's files by name from a folder of the user's, at any depth. */
export function weightsAmong(
  model: HubModel,
  files: readonly { path: string; open(): Promise<Blob> }[],
): Promise<Weights> {
  return Promise.all(
    model.files.map(async ({ path }) => {
      const file = files.find((given) => basename(given.path) === basename(path));
      if (!file) throw new Error(`The folder has no ${basename(path)}, which ${model.name} needs.`);
      return new Uint8Array(await (await file.open()).arrayBuffer());
    }),
  );
}

function keyOf({ repository, revision }: HubModel, path: string): string {
  return `${repository}/resolve/${revision}/${path}`;
}

async function download(
  url: string,
  sha256: string | undefined,
  count: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // A hotel's or a firm's sign-in page must not end up in the cache.
  if (response.headers.get("content-type")?.includes("html")) throw new Error("a web page came in its place");
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  const buffer = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (sha256 && sha256 !== (await hashOf(buffer))) throw new Error("its checksum is wrong");
  return new Uint8Array(buffer);
}

async function hashOf(buffer: ArrayBuffer): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", buffer));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
