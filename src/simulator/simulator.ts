import { FrameStack } from "../frames/frame-stack.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import type { Intrinsics } from "../geometry/camera.ts";
import { type Mat4, mat4 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { addSensorNoise, type SensorNoise } from "../raster/add-sensor-noise.ts";
import { MeshRenderer } from "../raster/mesh-renderer.ts";
import type { World } from "./world.ts";

/** A world as a posed RGB-D camera. */
export class Simulator {
  /** Holds the last frame. */
  readonly stack: FrameStack;
  readonly #renderer: MeshRenderer;
  readonly #hasObjects: boolean;
  #frames = 0;

  constructor(scope: Scope, { meshes, lighting }: World, lens: Intrinsics) {
    this.stack = new FrameStack(scope, [{ ...lens, worldFromCamera: mat4.identity() }]);
    this.#renderer = new MeshRenderer(scope, this.stack, meshes, { lighting, antialiased: true });
    this.#hasObjects = meshes.some(({ id }) => id > 0);
  }

  /** Leaves an exact frame in `stack`. */
  draw(worldFromCamera: Mat4): void {
    this.stack.setPoses([worldFromCamera]);
    this.#renderer.draw();
  }

  async capture(worldFromCamera: Mat4, noise?: SensorNoise): Promise<RgbdImage> {
    this.draw(worldFromCamera);
    if (noise) await addSensorNoise(this.stack, { ...noise, frameSeed: this.#frames++ });
    const { ids, ...image } = await this.stack.read(0);
    return this.#hasObjects ? { ...image, ids } : image;
  }
}
