import { GpuError, GpuLostError, GpuMemoryError } from "./gpu-error.ts";

/**
 * Remembers that a device has failed. WebGPU goes on after an error, with zeros for what it could not compute,
 * and promises no time for its `uncapturederror` event. An error scope has an answer that can be waited for.
 */
export class FailureWatch {
  readonly #verdicts = new Set<Promise<unknown>>();
  #failure?: GpuError;

  constructor(private readonly device: GPUDevice) {
    device.onuncapturederror = ({ error }) => this.#hear(error);
    void device.lost.then(({ message }) => this.record(new GpuLostError(message)));
  }

  /** Lack of memory or a lost device is the cause of the validation errors around it, whichever is heard first. */
  record(error: GpuError): void {
    if (!this.#failure || (this.#failure.name === "GpuError" && error.name !== "GpuError"))
      this.#failure = error;
  }

  /** Makes the calls inside an error scope. */
  watch<T>(filter: GPUErrorFilter, calls: () => T): T {
    const end = this.begin(filter);
    try {
      return calls();
    } finally {
      end();
    }
  }

  /** Opens an error scope, and returns what ends it. */
  begin(filter: GPUErrorFilter): () => void {
    this.device.pushErrorScope(filter);
    return () => {
      const verdict = this.device
        .popErrorScope()
        .then(
          (error) => error && this.#hear(error),
          ({ message }: Error) => this.record(new GpuLostError(message)),
        )
        .finally(() => this.#verdicts.delete(verdict));
      this.#verdicts.add(verdict);
    };
  }

  /** Waits for every scope that has ended, and throws if the device has ever failed. */
  async check(): Promise<void> {
    await Promise.all(this.#verdicts);
    if (this.#failure) throw this.#failure;
  }

  #hear(error: GPUError): void {
    const { message } = error;
    this.record(
      error instanceof GPUOutOfMemoryError
        ? new GpuMemoryError(message)
        : new GpuError(`The GPU failed: ${message}`),
    );
  }
}
