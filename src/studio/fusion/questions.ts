import type { FusionTrace } from "../../flow/fusion-trace.ts";
import {
  ballotIn,
  type CellBallot,
  type Replay,
  type ReplayOptions,
  replayFusion,
} from "../../inspection/fusion/replay.ts";
import { traceFusion } from "../../inspection/fusion/trace-fusion.ts";
import { writeNpz } from "../../inspection/fusion/write-npz.ts";
import type { ObjectViews } from "../../pipeline/scene.ts";
import type { Workbench } from "../../pipeline/workbench.ts";
import type { Context, Questions } from "../engine/question.ts";

/** An object, with the views that its run chose. */
export type Replayed = Pick<ObjectViews, "id" | "anchor" | "helpers">;

/** Only the last replay is kept, since one can be hundreds of megabytes. */
const replays = new WeakMap<Workbench, { key: string; replay: Replay }>();

const keyOf = ({ settings }: Context, object: Replayed): string => JSON.stringify([object, settings]);

function heldReplay(context: Context, object: Replayed): Replay | undefined {
  const held = replays.get(context.bench);
  return held?.key === keyOf(context, object) ? held.replay : undefined;
}

async function replayWith<Made extends { replay: Replay }>(
  context: Context,
  object: Replayed,
  make: (options: ReplayOptions) => Promise<Made>,
): Promise<Made> {
  const { bench, settings, signal, report, generator } = context;
  replays.delete(bench);
  const made = await make({
    pack: (await generator()).pack,
    settings,
    views: object,
    signal,
    onProgress: report,
  });
  replays.set(bench, { key: keyOf(context, object), replay: made.replay });
  return made;
}

async function replayOf(context: Context, object: Replayed): Promise<Replay> {
  const make = async (options: ReplayOptions): Promise<{ replay: Replay }> => ({
    replay: await replayFusion(context.bench, object.id, options),
  });
  return heldReplay(context, object) ?? (await replayWith(context, object, make)).replay;
}

export const fusionQuestions = {
  async traceFusion(context: Context, object: Replayed, ghosts: boolean): Promise<FusionTrace> {
    const made = await replayWith(context, object, (options) =>
      traceFusion(context.bench, object.id, { ...options, ghosts }),
    );
    return made.trace;
  },
  async replayFusion(context: Context, object: Replayed): Promise<void> {
    await replayOf(context, object);
  },
  /** It answers at once, and so with nothing where the object is not the one that was replayed last. */
  async cellBallot(
    context: Context,
    object: Replayed,
    stage: number,
    step: number,
    cell: number,
  ): Promise<CellBallot | undefined> {
    const replay = heldReplay(context, object);
    return replay && ballotIn(replay.stages[stage], step, cell);
  },
  async fusionNpz(context: Context, object: Replayed): Promise<Blob> {
    const replay = await replayOf(context, object);
    context.report({ fraction: 1, doing: "Writing the file" });
    return writeNpz(replay);
  },
} satisfies Questions;
