import type { FinishedShapes } from "../../pipeline/finished-shapes.ts";
import { MAX_OBJECTS } from "../../volume/find-sightings.ts";

const CACHE = "roomwright-shapes";

const through = (blob: Blob, stream: CompressionStream | DecompressionStream): Response =>
  new Response(blob.stream().pipeThrough(stream));

/** The latest shapes, as many as one run can have, in the browser's Cache Storage. A field is mostly air, and shrinks well. */
export const storedShapes: FinishedShapes = {
  async get(key) {
    const form = await (await caches.match(`/${key}`, { cacheName: CACHE }))?.formData();
    if (!form) return undefined;
    const unpack = (name: string): Promise<ArrayBuffer> =>
      through(form.get(name) as Blob, new DecompressionStream("deflate")).arrayBuffer();
    return {
      ...JSON.parse(form.get("about") as string),
      distances: new Float32Array(await unpack("distances")),
      colors: new Uint32Array(await unpack("colors")),
    };
  },

  async set(key, { distances, colors, ...about }) {
    const form = new FormData();
    form.set("about", JSON.stringify(about));
    for (const [name, values] of Object.entries({ distances, colors }))
      form.set(name, await through(new Blob([values as BlobPart]), new CompressionStream("deflate")).blob());
    const cache = await caches.open(CACHE);
    for (const oldest of (await cache.keys()).slice(0, -MAX_OBJECTS)) await cache.delete(oldest);
    // A full disk only means that this object would be generated again.
    await cache.put(`/${key}`, new Response(form)).catch(() => {});
  },
};

export function forgetShapes(): Promise<boolean> {
  return caches.delete(CACHE);
}
