import { type Object3D, QuadMesh, WebGPURenderer } from "three/webgpu";

/** What a frame may spend on things that it has not drawn before, in milliseconds. The last may overrun it. */
const BUDGET = 20;

/**
 * Drawing something for the first time builds its shader and uploads its buffers and texture, and a whole room
 * of that would freeze the page. What does not fit in a frame is put off to the next.
 */
export class PacedRenderer extends WebGPURenderer {
  /** How many drawings this frame has put off. */
  putOff = 0;
  #spent = 0;
  /** The geometry that an object was last drawn with, by pass and material. */
  readonly #drawn = new WeakMap<Object3D, Map<string, number>>();

  override async init(): Promise<this> {
    await super.init();
    // three.js would wake the page on every refresh of the screen, only to count it.
    (this as unknown as { _animation: { stop(): void } })._animation.stop();
    return this;
  }

  beginFrame(): void {
    this.putOff = 0;
    this.#spent = 0;
    this.updateFrame();
  }

  override renderObject(...drawing: Parameters<WebGPURenderer["renderObject"]>): void {
    const [object, scene, , geometry, material] = drawing;
    const passes = this.#drawn.get(object) ?? new Map<string, number>();
    const pass = `${scene.overrideMaterial?.uuid} ${material.uuid}`;
    if (object instanceof QuadMesh || passes.get(pass) === geometry.id) super.renderObject(...drawing);
    else if (this.#spent > BUDGET) this.putOff++;
    else {
      // A shadow map is drawn within the drawing of what receives it, and counts only once.
      const [start, before] = [performance.now(), this.#spent];
      super.renderObject(...drawing);
      this.#spent = before + performance.now() - start;
      this.#drawn.set(object, passes.set(pass, geometry.id));
    }
  }
}
