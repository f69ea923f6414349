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
import type { Workbench } from "../../pipeline/workbench.ts";
import type { Context, Questions } from "../engine/question.ts";

/** Only the last replay is kept, since one can be hundreds of megabytes. */
const replays = new WeakMap<Workbench, { key: string; replay: Replay }>();

const keyOf = ({ settings }: Context, id: number): string => JSON.stringify([id, settings]);

function heldReplay(context: Context, id: number): Replay | undefined {
  const held = replays.get(context.bench);
  return held?.key === keyOf(context, id) ? held.replay : undefined;
}

async function replayWith<Made extends { replay: Replay }>(
  context: Context,
  id: number,
  make: (options: ReplayOptions) => Promise<Made>,
): Promise<Made> {
  const { bench, settings, signal, report, generator } = context;
  replays.delete(bench);
  const made = await make({ pack: (await generator()).pack, settings, signal, onProgress: report });
  replays.set(bench, { key: keyOf(context, id), replay: made.replay });
  return made;
}

async function replayOf(context: Context, id: number): Promise<Replay> {
  const make = async (options: ReplayOptions): Promise<{ replay: Replay }> => ({
    replay: await replayFusion(context.bench, id, options),
  });
  return heldReplay(context, id) ?? (await replayWith(context, id, make)).replay;
}

export const fusionQuestions = {
  async traceFusion(context: Context, id: number, ghosts: boolean): Promise<FusionTrace> {
    const made = await replayWith(context, id, (options) =>
      traceFusion(context.bench, id, { ...options, ghosts }),
    );
    return made.trace;
  },
  async replayFusion(context: Context, id: number): Promise<void> {
    await replayOf(context, id);
  },
  /** It answers at once, and so with nothing where the object is not the one that was replayed last. */
  async cellBallot(
    context: Context,
    id: number,
    stage: number,
    step: number,
    cell: number,
  ): Promise<CellBallot | undefined> {
    const replay = heldReplay(context, id);
    return replay && ballotIn(replay.stages[stage], step, cell);
  },
  async fusionNpz(context: Context, id: number): Promise<Blob> {
    const replay = await replayOf(context, id);
    context.report({ fraction: 1, doing: "Writing the file" });
    return writeNpz(replay);
  },
} satisfies Questions;
