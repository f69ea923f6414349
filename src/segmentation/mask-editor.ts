import { sort } from "d3-array";
import { freeId, idsIn } from "../frames/count-pixels.ts";
import { renumber } from "../frames/renumber.ts";
import { unproject } from "../geometry/camera.ts";
import { mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { MAX_OBJECTS } from "../volume/find-sightings.ts";
import { applyCorrections, type Corrections, readMasks } from "./corrections.ts";
import { EditError } from "./edit-error.ts";
import { liftSelection } from "./lift-selection.ts";
import type { Segmenter } from "./segmenter.ts";
import { brushSelection, type Click, type Stroke, spreadSelection } from "./selection.ts";
import { addThing, type Surroundings, splitObject } from "./solid-edits.ts";

/** Where `id` is optional, an edit without one makes a new object; `erase` without one erases any. */
export type Edit =
  | { kind: "add"; at: Click; id?: number }
  | { kind: "merge"; id: number; into: number }
  /** The part at the second click gets a new id. */
  | { kind: "split"; at: [Click, Click] }
  | { kind: "paint" | "erase"; stroke: Stroke; id?: number }
  | { kind: "delete"; id: number }
  | { kind: "rename"; id: number; name: string };

/** Changes the ids in upright frames. Every edit reaches every frame that sees the same surface. */
export class MaskEditor {
  /** With it, a click's object is outlined in the picture. Without it, it is found from geometry. */
  segmenter?: Segmenter;

  constructor(
    private readonly room: Surroundings,
    private readonly frameNames: readonly string[],
    private names: Corrections["names"],
  ) {}

  /** Returns the id of the object that it made or changed. */
  async edit(edit: Edit): Promise<number | undefined> {
    const { stack } = this.room;
    switch (edit.kind) {
      case "rename":
        this.names = { ...this.names, [edit.id]: edit.name.trim() };
        return edit.id;
      case "delete":
        await renumber(stack, (id) => (id === edit.id ? 0 : id));
        return undefined;
      case "merge":
        await renumber(stack, (id) => (id === edit.id ? edit.into : id));
        this.names = { ...this.names, [edit.into]: this.names[edit.into] || this.names[edit.id] };
        return edit.into;
      case "erase":
        await stack.gpu.scoped(async (scope) =>
          spreadSelection(stack, brushSelection(scope, stack, edit.stroke), 0, edit.id),
        );
        return edit.id;
      default: {
        const id = (edit.kind !== "split" && edit.id) || (await this.#newId());
        await stack.gpu.scoped((scope) => this.#label(scope, edit, id));
        return id;
      }
    }
  }

  /** The masks and names as they are now. An object that has lost its last pixel is gone. */
  async read(): Promise<Corrections> {
    const { stack } = this.room;
    this.names = Object.fromEntries((await idsIn(stack)).map((id) => [id, this.names[id] ?? ""]));
    return { names: this.names, masks: await readMasks(stack, this.frameNames) };
  }

  async restore(corrections: Corrections): Promise<void> {
    this.names = corrections.names;
    await applyCorrections(this.room.stack, this.frameNames, corrections);
  }

  /** A click on a point of the scene, in the frame that shows it nearest and most squarely. */
  async clickOn(point: Vec3): Promise<Click> {
    const seen = this.room.stack.cameras.flatMap(
      ({ worldFromCamera, fx, fy, cx, cy, width, height }, frame) => {
        const [u, v, depth] = vec3.transformMat4(point, mat4.inverse(worldFromCamera));
        const [x, y] = [(u / depth) * fx + cx, (v / depth) * fy + cy];
        const offCentre = Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5));
        return depth > 0 && offCentre < 0.5
          ? [{ click: { frame, x, y }, depth, cost: depth * (0.25 + offCentre) }]
          : [];
      },
    );
    for (const { click, depth } of sort(seen, ({ cost }) => cost))
      if (Math.abs((await this.pixelAt(click)).depth - depth) < 0.01 * depth) return click;
    throw new EditError("No frame shows that point.");
  }

  pixelAt({ frame, x, y }: Click): Promise<{ depth: number; id: number }> {
    return this.room.stack.readPixel(frame, x, y);
  }

  async #label(scope: Scope, edit: Edit, id: number): Promise<void> {
    const { room, segmenter } = this;
    if (edit.kind === "paint")
      spreadSelection(room.stack, brushSelection(scope, room.stack, edit.stroke), id);
    else if (edit.kind === "split") {
      const [first, second] = await Promise.all(edit.at.map((click) => this.#surfaceAt(click)));
      if (!first.id || first.id !== second.id)
        throw new EditError("Click two parts of one object to split it.");
      await splitObject(scope, room, first.id, [first.point, second.point], id);
    } else if (edit.kind === "add" && segmenter) {
      const selection = await segmenter.select(scope, room.stack, edit.at);
      // A click on an object asks for less than geometry gave.
      await liftSelection(scope, room, selection, id, (await this.pixelAt(edit.at)).id === 0);
    } else if (edit.kind === "add") {
      const surface = await this.#surfaceAt(edit.at);
      if (surface.id) throw new EditError("That is part of an object already. Use Split to take it out.");
      await addThing(scope, room, surface.point, id);
    }
  }

  async #surfaceAt(click: Click): Promise<{ point: Vec3; id: number }> {
    const { depth, id } = await this.pixelAt(click);
    if (!depth) throw new EditError("That pixel has no depth. Click beside it, or in another frame.");
    return { point: unproject(this.room.stack.cameras[click.frame], click.x, click.y, depth), id };
  }

  async #newId(): Promise<number> {
    const ids = await idsIn(this.room.stack);
    if (ids.length >= MAX_OBJECTS)
      throw new EditError(`A capture may have ${MAX_OBJECTS} objects. Delete or merge some first.`);
    return freeId(ids);
  }
}
