import { type Crop, closeUps } from "../../inspection/layout/close-ups.ts";
import { compareFrame, type FrameComparison } from "../../inspection/layout/compare-frame.ts";
import { type Refit, type RefitOptions, refit } from "../../inspection/layout/refit.ts";
import { withObjectSettings } from "../../pipeline/object-settings.ts";
import type { ObjectViews } from "../../pipeline/scene.ts";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";
import type { Workbench } from "../../pipeline/workbench.ts";
import type { ViewWishes } from "../../selection/view-wishes.ts";
import type { Context, Questions } from "../engine/question.ts";
import { MeshReceiver, type Posted } from "./mesh-post.ts";

/** The shell is among them, as id 0. */
export type Standing = RefitOptions["objects"][number];

const receivers = new WeakMap<Workbench, MeshReceiver>();

function receive(bench: Workbench, posted: Posted<Standing>[]): Standing[] | undefined {
  if (!receivers.has(bench)) receivers.set(bench, new MeshReceiver());
  return receivers.get(bench)?.receive<Standing>(posted);
}

export const layoutQuestions = {
  /** The views that a run with these wishes would choose. */
  async chooseViews({ bench, settings }: Context, id: number, wishes: ViewWishes): Promise<ObjectViews> {
    return (await bench.selected({ ...withObjectSettings(settings, id, wishes), likenesses: false }, id))
      .views;
  },

  closeUps: ({ bench }: Context, id: number, crops: Crop[]): Promise<Thumbnail[]> =>
    closeUps(bench.surveyed.stack, id, crops),

  async compareFrame(
    { bench }: Context,
    posted: Posted<Standing>[],
    frame: number,
    only?: number,
  ): Promise<FrameComparison | undefined> {
    const objects = receive(bench, posted);
    return objects && compareFrame(bench.surveyed.stack, frame, objects, only);
  },

  async refit(
    { bench, settings, signal, report }: Context,
    posted: Posted<Standing>[],
    ids: number[],
  ): Promise<Refit | undefined> {
    const objects = receive(bench, posted)?.filter(({ id }) => id !== 0);
    return (
      objects && refit(bench.surveyed, { objects, ids, settings, signal, onStep: (step) => report(step) })
    );
  },
} satisfies Questions;
