/** The device failed, so none of its buffers can be trusted. */
export class GpuError extends Error {
  override name = "GpuError";
}

export class GpuLostError extends GpuError {
  override name = "GpuLostError";

  constructor(detail: string) {
    super(`The GPU device was lost (${firstLine(detail) || "no reason was given"}).`);
  }
}

export class GpuMemoryError extends GpuError {
  override name = "GpuMemoryError";

  constructor(detail: string) {
    super(`The GPU ran out of memory (${firstLine(detail)}).`);
  }
}

/** Whether the same work may well succeed on a new device. It goes by name, which is all that leaves a worker. */
export function needsNewDevice(error: unknown): error is Error {
  return error instanceof Error && ["GpuLostError", "GpuMemoryError"].includes(error.name);
}

function firstLine(text: string): string {
  return text.trim().split("\n")[0].replace(/\.$/, "");
}
