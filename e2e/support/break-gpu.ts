import type { Page, Worker } from "@playwright/test";

/** The device stops answering, is destroyed, or is asked for 256 GiB with every buffer. */
export type Fault = "stall" | "lose" | "exhaust";

/** Gives the next `count` engines a fault, which begins when they report an event of that type, or else at once. */
export function breakEngines(page: Page, count: number, fault: Fault, event?: string): void {
  const infect = (worker: Worker): void => {
    if (!worker.url().includes("engine")) return;
    if (--count === 0) page.off("worker", infect);
    void worker.evaluate(inWorker, { fault, event });
  };
  page.on("worker", infect);
}

function inWorker({ fault, event }: { fault: Fault; event?: string }): void {
  let hasBegun = !event;
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (this: MessagePort, ...sent: [never, never]) {
    const { argumentList } = sent[0] as { argumentList?: { value?: { type?: string } }[] };
    hasBegun ||= argumentList?.[0]?.value?.type === event;
    postMessage.apply(this, sent);
  } as typeof postMessage;
  const { onSubmittedWorkDone } = GPUQueue.prototype;
  GPUQueue.prototype.onSubmittedWorkDone = function () {
    return hasBegun && fault === "stall" ? new Promise(() => {}) : onSubmittedWorkDone.call(this);
  };
  const { createBuffer } = GPUDevice.prototype;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    if (hasBegun && fault === "lose") this.destroy();
    if (hasBegun && fault === "exhaust")
      this.createTexture({ size: [8192, 8192, 256], format: "rgba32float", usage: GPUTextureUsage.COPY_SRC });
    return createBuffer.call(this, descriptor);
  };
}
