import { setImmediate } from "node:timers/promises";
import { Gpu } from "../gpu/gpu.ts";

const NAP_MILLISECONDS = 0.25;
const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

/** Dawn polls for finished work in a busy loop, which takes a core from a software adapter. This naps between polls. */
export class DawnGpu extends Gpu {
  override async finish(): Promise<void> {
    const finished = super.finish();
    const settled = finished.then(() => true);
    while (!(await Promise.race([settled, setImmediate(false)])))
      Atomics.wait(neverSignalled, 0, 0, NAP_MILLISECONDS);
  }
}
