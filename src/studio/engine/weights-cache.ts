import type { WeightsCache } from "../../weights/weights.ts";

const open = (): Promise<Cache> => caches.open("roomwright-models");
const match = async (key: string): Promise<Response | undefined> => (await open()).match(`/${key}`);

/** The browser's Cache Storage, which the page and its workers share. */
export const browserWeightsCache: WeightsCache = {
  has: async (key) => Boolean(await match(key)),
  async read(key) {
    const response = await match(key);
    if (!response) throw new Error("The browser has dropped the model. Download it again.");
    return new Uint8Array(await response.arrayBuffer());
  },
  // A private window or a full disk may refuse it, and the download still serves this once.
  write: async (key, bytes) =>
    (await open()).put(`/${key}`, new Response(bytes as Uint8Array<ArrayBuffer>)).catch(() => {}),
};
