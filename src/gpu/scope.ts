import type { Gpu } from "./gpu.ts";

/** Owns buffers and textures, and frees them together. */
export class Scope {
  readonly #owned: { destroy(): void }[] = [];

  constructor(readonly gpu: Gpu) {}

  /** A zeroed storage buffer, never smaller than `MIN_BYTES`, since an empty one cannot be bound. */
  buffer(bytes: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST, INDIRECT, INDEX } = GPUBufferUsage;
    const buffer = this.gpu.createBuffer(
      Math.max(MIN_BYTES, Math.ceil(bytes / 4) * 4),
      STORAGE | COPY_SRC | COPY_DST | INDIRECT | INDEX,
    );
    this.#owned.push(buffer);
    return buffer;
  }

  /** A storage buffer that holds `data`, whose length in bytes is a multiple of 4. */
  upload(data: ArrayBufferView): GPUBuffer {
    const buffer = this.buffer(data.byteLength);
    this.gpu.write(buffer, data);
    return buffer;
  }

  copy(original: GPUBuffer): GPUBuffer {
    const buffer = this.buffer(original.size);
    this.gpu.copy(original, buffer);
    return buffer;
  }

  texture(descriptor: GPUTextureDescriptor): GPUTexture {
    const texture = this.gpu.createTexture(descriptor);
    this.#owned.push(texture);
    return texture;
  }

  /** Runs `release` when the scope ends. */
  defer(release: () => void): void {
    this.#owned.push({ destroy: release });
  }

  dispose(): void {
    // Recorded work may still name these buffers; WebGPU keeps them alive once it is submitted.
    this.gpu.submit();
    for (const resource of this.#owned.splice(0)) resource.destroy();
  }
}

const MIN_BYTES = 16;
