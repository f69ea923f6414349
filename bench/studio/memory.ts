import type { Browser, CDPSession, Page } from "@playwright/test";
import { sum } from "d3-array";

export interface Memory {
  gpuBytes: number;
  heapBytes: number;
}

/** Runs in the page and in each worker, before their own code, and gives them a `liveGpuBytes()`. */
export function countGpuBytes(): void {
  type Resource = GPUBuffer | GPUTexture;
  const made: { resource: WeakRef<Resource>; device: WeakRef<GPUDevice>; bytes: number }[] = [];
  const destroyed = new WeakSet<object>();
  const texelBytes = (format: string): number => {
    const [, channels = "r", bits = "32"] = /^([rgba]+)(\d+)/.exec(format) ?? [];
    return (channels.length * Number(bits)) / 8;
  };
  const bytesOf = (resource: Resource): number => {
    if ("size" in resource) return resource.size;
    const { width, height, depthOrArrayLayers, sampleCount, mipLevelCount, format } = resource;
    return (
      width * height * depthOrArrayLayers * sampleCount * texelBytes(format) * (mipLevelCount > 1 ? 4 / 3 : 1)
    );
  };
  for (const name of ["createBuffer", "createTexture"] as const) {
    const create = GPUDevice.prototype[name];
    Object.assign(GPUDevice.prototype, {
      [name](this: GPUDevice, descriptor: never): Resource {
        const resource: Resource = Reflect.apply(create, this, [descriptor]);
        made.push({ resource: new WeakRef(resource), device: new WeakRef(this), bytes: bytesOf(resource) });
        return resource;
      },
    });
  }
  for (const { prototype } of [GPUBuffer, GPUTexture, GPUDevice]) {
    const { destroy } = prototype;
    prototype.destroy = function (): undefined {
      destroyed.add(this);
      Reflect.apply(destroy, this, []);
    };
  }
  const liveGpuBytes = (): number => {
    const live = made.filter(({ resource, device }) => {
      const [kept, owner] = [resource.deref(), device.deref()];
      return kept && !destroyed.has(kept) && !(owner && destroyed.has(owner));
    });
    // The list must not itself grow the heap.
    made.splice(0, made.length, ...live);
    return live.reduce((total, { bytes }) => total + bytes, 0);
  };
  Object.assign(globalThis, { liveGpuBytes });
}

/** Of the page and all its workers, after a collection. The heap includes array buffers. */
export async function measureMemory(browser: Browser, page: Page): Promise<Memory> {
  const [root, session] = [await browser.newBrowserCDPSession(), await page.context().newCDPSession(page)];
  const { targetInfos } = await root.send("Target.getTargets");
  const senders: Send[] = [(method, params) => session.send(method as never, params as never)];
  for (const { targetId, type } of targetInfos)
    if (type === "worker") senders.push(await attach(root, targetId));
  const parts: Memory[] = [];
  for (const send of senders) {
    await send("HeapProfiler.collectGarbage");
    const live = (await send("Runtime.evaluate", { expression: "liveGpuBytes()" })) as {
      result: { value: number };
    };
    await send("HeapProfiler.collectGarbage");
    const heap = (await send("Runtime.getHeapUsage")) as { usedSize: number; backingStorageSize: number };
    if (typeof live.result.value !== "number") throw new Error("A worker's GPU memory is not being counted.");
    parts.push({ gpuBytes: live.result.value, heapBytes: heap.usedSize + heap.backingStorageSize });
  }
  await Promise.all([root.detach(), session.detach()]);
  return { gpuBytes: sum(parts, (part) => part.gpuBytes), heapBytes: sum(parts, (part) => part.heapBytes) };
}

type Send = (method: string, params?: object) => Promise<unknown>;

/** Playwright gives no session for a worker, so its messages go through the browser's. */
async function attach(root: CDPSession, targetId: string): Promise<Send> {
  const { sessionId } = await root.send("Target.attachToTarget", { targetId, flatten: false });
  let answer = (_: unknown): void => {};
  root.on("Target.receivedMessageFromTarget", (event) => {
    const { id, result } = JSON.parse(event.message);
    if (event.sessionId === sessionId && id) answer(result);
  });
  return (method, params) =>
    new Promise((resolve, reject) => {
      answer = resolve;
      root
        .send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method, params }) })
        .catch(reject);
    });
}
